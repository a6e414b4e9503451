/** Has the functions of a connection's `api`, and sends each call through `call`, which finds the current launch. */
export function forwardApi(api: unknown, call: (name: string, args: unknown[]) => Promise<unknown>): object {
  return Object.fromEntries(Object.keys(api ?? {}).map((name) => [name, (...args: unknown[]) => call(name, args)]))
}
