// biome-ignore lint/suspicious/noExplicitAny: Node's functions have many overloads, and a wrapper passes them all on
export type Loose = any

/** Puts `around` in the place of a method. Its name and its other properties, such as `native`, stay. */
export function wrap(
  owner: Loose,
  name: string,
  around: (call: (args: Loose[]) => Loose, args: Loose[], self: Loose) => unknown,
): void {
  const original = owner[name]
  function wrapper(this: unknown, ...args: unknown[]): unknown {
    return around((given) => Reflect.apply(original, this, given), args, this)
  }
  const {
    prototype: _prototype,
    arguments: _arguments,
    caller: _caller,
    ...own
  }: Loose = Object.getOwnPropertyDescriptors(original)
  owner[name] = Object.defineProperties(wrapper, own)
}

/**
 * Wraps a function of node:fs in its three forms: with a callback, `Sync`, and in `promises`. `after` gets the result,
 * before the caller does.
 */
export function afterFs(fs: Loose, name: string, after: (result: Loose, args: Loose[]) => void): void {
  const pass = (result: unknown, args: unknown[]): unknown => {
    if (result !== undefined) after(result, args)
    return result
  }
  wrap(fs, `${name}Sync`, (call, args) => pass(call(args), args))
  wrap(fs, name, (call, args) => {
    const done = args.at(-1)
    if (typeof done !== 'function') return call(args)
    return call(
      args.with(-1, (error: unknown, result: unknown) => (error ? done(error) : done(error, pass(result, args)))),
    )
  })
  if (fs.promises[name])
    wrap(fs.promises, name, (call, args) => call(args).then((result: unknown) => pass(result, args)))
}

/** The same, for a function that gets the arguments first and may change them. */
export function beforeFs(fs: Loose, name: string, before: (args: Loose[]) => void): void {
  for (const [owner, key] of [
    [fs, name],
    [fs, `${name}Sync`],
    [fs.promises, name],
  ])
    if (owner[key]) beforeCall(owner, key, before)
}

export function beforeCall(owner: Loose, name: string, before: (args: Loose[], self: Loose) => void): void {
  wrap(owner, name, (call, args, self) => {
    before(args, self)
    return call(args)
  })
}
