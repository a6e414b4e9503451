import { format } from 'node:util'
import type { DshContext, LogMessage } from './native.ts'

const UP_TO_WARN = 2
const LISTENER_ERROR = /\b(listener|observer) (threw|rejected|failed)\b/

/** Headless dsh prints nothing of its log, although that is the only place where a listener's error goes. */
export function forwardLog(ctx: DshContext, onListenerError?: (line: string) => void): void {
  const print = ({ type, name, args, fiber }: LogMessage): void => {
    const isFromDsh = fiber?.deref()?.entry?.options.name.startsWith('@deepseek-ai/')
    // dsh's own info lines would crowd a plugin's lines out of a failure message.
    if (type === 'info' && isFromDsh) return
    const line = format(...args)
    process.stderr.write(`[${type}] ${name}: ${line}\n`)
    if (isFromDsh && LISTENER_ERROR.test(line)) onListenerError?.(line)
  }
  for (const message of ctx.logger.buffer) print(message)
  ctx.logger.exporter({ levels: { default: UP_TO_WARN }, export: print })
}
