import { memberNames } from '../../base/members.ts'

/** Has the members of a connection's `api`. A function's calls go through `call`, which finds the current launch. */
export function forwardApi(api: unknown, call: (name: string, args: unknown[]) => Promise<unknown>): object {
  const forwarded = {}
  for (const name of memberNames(api ?? {})) {
    Object.defineProperty(forwarded, name, {
      enumerable: true,
      get() {
        const value: unknown = Reflect.get(api as object, name)
        return typeof value === 'function' ? (...args: unknown[]) => call(name, args) : value
      },
    })
  }
  return forwarded
}
