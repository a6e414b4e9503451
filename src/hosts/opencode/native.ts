// biome-ignore lint/suspicious/noExplicitAny: opencode's own JSON, whose shape belongs to its version
export type Json = any

/** An event of the server's stream. */
export interface NativeEvent {
  name: string
  data: Json
  raw: Json
}
