// Runs inside dsh, whose log is the only trace of most errors that it goes on from.
import { setImmediate } from 'node:timers/promises'
import { format } from 'node:util'
import { reportPluginError } from '../kit/report-error.ts'
import { isFromDsh, onLog } from './logger.ts'
import type { DshContext, LogMessage } from './native.ts'

const FIBER_FAILED = 3
const FRAME = /^\s+at (?!async ).*[\\/].*$/gm
const CALLBACK_ERROR =
  /\b(listener|observer|dispatch)( for \S+)? (threw|rejected|failed)\b|^skill provider .* skipped|^settings: watcher for|^jobs: (cancel of|job) \S+ (threw|producer)/

/**
 * Reports the errors of plugins' listeners, of their child plugins and of their clean-up. Returns the function to call
 * when dsh has booted. Until then errors are held back, because dsh explains a failed boot itself.
 */
export function watchPluginErrors(ctx: DshContext): () => void {
  let held: string[] | undefined = []
  const report = (text: string): void => void (held ? held.push(text) : reportPluginError(text))
  const reportFiber = ({ fiber, args }: LogMessage): void =>
    report(`The plugin ${fiber?.deref()?.entry?.options.name} failed, and dsh went on.\n${format(...args)}`)
  const stacks = rememberStacks(ctx)
  const earlier = ctx.logger.buffer.filter(isPluginsError)

  onLog(ctx, (message) => {
    if (isPluginsError(message) && isLoggedByCordis()) return reportFiber(message)
    const line = format(...message.args)
    if (!isFromDsh(message) || !CALLBACK_ERROR.test(line)) return
    const [, stack = ''] = [...stacks].findLast(([text]) => line.includes(text)) ?? []
    report(`A plugin's callback failed, and dsh went on: ${line}\n${stack}`)
  })
  // Such an error usually ends dsh with code 1, but a stop that is under way wins.
  process.prependOnceListener('SIGTERM', () => process.on('unhandledRejection', reportRejection))
  // Node only notices a rejection at the end of a tick, and dsh may dispose its plugins and exit within one.
  ctx.effect(() => () => setImmediate())
  return () => {
    for (const message of earlier) if (message.fiber?.deref()?.state === FIBER_FAILED) reportFiber(message)
    held?.forEach(reportPluginError)
    held = undefined
  }
}

function reportRejection(reason: unknown): void {
  const text = format(reason)
  const frames = text.match(FRAME) ?? []
  if (frames.length === 0 || frames.some((frame) => !/@deepseek-ai[\\/]|\bnode:/.test(frame)))
    reportPluginError(`A plugin's promise was rejected while dsh stopped.\n${text}`)
}

function isPluginsError(message: LogMessage): boolean {
  return message.type === 'error' && message.fiber?.deref()?.entry !== undefined && !isFromDsh(message)
}

// Cordis logs what it catches under the plugin's name. A plugin that has handled an error may log that too.
function isLoggedByCordis(): boolean {
  const callers = new Error().stack?.match(FRAME) ?? []
  return callers.every((frame) => /[\\/]cordis[\\/]lib[\\/]|\bnode:|[\\/]hosts[\\/]dsh[\\/]plugin-errors\./.test(frame))
}

/** dsh logs only the message of a listener's error. This keeps the stacks, by message. */
function rememberStacks({ events }: DshContext): Map<string, string | undefined> {
  const stacks = new Map<string, string | undefined>()
  const rethrow = (error: unknown): never => {
    if (error instanceof Error && error.message) stacks.set(error.message, error.stack)
    throw error
  }
  const watched =
    (listener: (...args: unknown[]) => unknown) =>
    (...args: unknown[]): unknown => {
      try {
        const result = listener(...args)
        return result instanceof Promise ? result.catch(rethrow) : result
      } catch (error) {
        return rethrow(error)
      }
    }
  const prototype: DshContext['events'] = Object.getPrototypeOf(events)
  const { dispatch } = prototype
  prototype.dispatch = function (type, args) {
    const listeners = dispatch.call(this, type, args)
    // The error of any other kind of listener goes to whoever has sent the event.
    return type === 'emit' ? listeners.map(watched) : listeners
  }
  return stacks
}
