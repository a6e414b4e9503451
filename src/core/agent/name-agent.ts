import { formatValue } from '../../base/format.ts'
import { WaitAborted } from '../wait-aborted.ts'

const named = new WeakSet<Error>()

/**
 * Puts `headline`, which names the agent, above the message of an error that came out of an adapter. The error keeps its
 * class and its stack, which may lead into a plugin. What ended the wait, `signal.reason`, is explained elsewhere.
 */
export function nameAgent(thrown: unknown, headline: string, signal: AbortSignal, footer = ''): unknown {
  if (thrown instanceof WaitAborted || (signal.aborted && thrown === signal.reason)) return thrown
  const error = thrown instanceof Error ? thrown : new Error(`It threw ${formatValue(thrown)}`, { cause: thrown })
  if (named.has(error)) return error
  named.add(error)
  const message = `${headline}\n${error.message}${footer}`
  const frames = (error.stack ?? '').split('\n').filter((line) => /^\s+at /.test(line))
  // Not by assignment: a DOMException's message has only a getter.
  Reflect.defineProperty(error, 'message', { value: message, writable: true, configurable: true })
  Reflect.set(error, 'stack', [`${error.name}: ${message}`, ...frames].join('\n'))
  return error
}
