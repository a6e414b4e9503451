// Runs inside opencode, and reports the errors of plugins that it would only log.
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { reportPluginError } from '../../kit/report-error.ts'
import type { Json } from '../native.ts'

const HERE = dirname(fileURLToPath(import.meta.url))
/** Errors that have been reported, which may go on to be an unhandled rejection. */
const reported = new WeakSet<object>()

function framesOf(error: unknown): { own: string[]; opencodes: string[] } {
  const frames = String((error as Error)?.stack).match(/^\s+at .*[\\/].*$/gm) ?? []
  const { own = [], opencodes = [] } = Object.groupBy(frames, (frame) =>
    frame.includes(HERE) ? 'ours' : /\$bunfs|~BUN/.test(frame) ? 'opencodes' : 'own',
  )
  return { own, opencodes }
}

/** An error with the frames of its stack that lie in a plugin. */
export function describeError(error: unknown): string {
  return [String(error), ...framesOf(error).own].join('\n')
}

export function reportError(what: string, error: unknown): void {
  if (error instanceof Object) reported.add(error)
  reportPluginError(`${what}\n${describeError(error)}`)
}

/** Gives a function that does the same, and calls `onError` before it throws or rejects. */
export function watched(
  work: (...args: Json[]) => unknown,
  onError: (error: unknown) => void,
): (...args: Json[]) => Json {
  const rethrow = (error: unknown): never => {
    onError(error)
    throw error
  }
  return (...args) => {
    try {
      const result = work(...args)
      return result instanceof Promise ? result.catch(rethrow) : result
    } catch (error) {
      return rethrow(error)
    }
  }
}

/** Reports what a plugin throws outside its hooks, as from a timer or a promise that nobody awaits. */
export function watchUncaughtErrors(): void {
  const onUncaught = (error: unknown): void => {
    const { own, opencodes } = framesOf(error)
    const isOpencodes = own.length === 0 && opencodes.length > 0
    if (!isOpencodes && !reported.has(error as object)) reportError('A plugin has an uncaught error.', error)
  }
  process.on('uncaughtExceptionMonitor', onUncaught)
  process.on('unhandledRejection', onUncaught)
}
