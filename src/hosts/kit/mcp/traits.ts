export type ToolName = (server: string, tool: string) => string

/** How a host behaves as an MCP client, where hosts differ. */
export interface McpClientTraits {
  /**
   * How much of a list of tools it asks for. `'until-empty-cursor'` is for a host that takes `''` for the end. If this
   * is left out, a host that has not asked for the next page within a second is taken to want no more.
   */
  pages?: 'all' | 'until-empty-cursor' | 'first'
  /** It has no client for the HTTP+SSE transport of revision 2024-11-05. */
  lacksSse?: boolean
  /** It drops a message of more bytes than this without a word, and goes on waiting for it. */
  messageLimit?: number
  /** To end a server, it first signals the descendants of the process that it started. */
  signalsDescendants?: boolean
  /** It runs plugins or hooks, which may turn a server's result into an error on purpose. */
  hasPlugins?: boolean
}
