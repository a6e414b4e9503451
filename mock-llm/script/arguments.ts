import { refuse } from '../../src/base/checks.ts'
import { show } from '../../src/base/values.ts'

/** Throws for the arguments after a builder's last. `signature` is the call as it should be written. */
export function refuseExtra(signature: string, extra: readonly unknown[], fix?: string): void {
  const given = extra.filter((value) => value !== undefined)
  if (given.length === 0 || isFromMap(extra)) return
  refuse(signature, 'no more arguments', given.map((value) => show(value)).join(', '), fix)
}

/** The `options` field of a step, from the arguments that follow its content. */
export function optionsField<Options>(signature: string, rest: readonly unknown[]): { options?: Options } {
  if (isFromMap(rest)) return {}
  const [options, ...extra] = rest
  refuseExtra(signature, extra)
  return options === undefined ? {} : { options: options as Options }
}

/** `['a', 'b'].map(text)` also passes the index and the array. */
function isFromMap(rest: readonly unknown[]): boolean {
  return rest.length === 2 && typeof rest[0] === 'number' && Array.isArray(rest[1])
}
