import { format } from 'node:util'
import type { DshContext, LogMessage } from './native.ts'

const UP_TO_WARN = 2

/** Headless dsh prints nothing of its log, although that is the only place where a listener's error goes. */
export function forwardLog(ctx: DshContext): void {
  const print = ({ type, name, args, fiber }: LogMessage): void => {
    // These would crowd a plugin's lines out of a failure.
    if (type === 'info' && fiber?.deref()?.entry?.options.name.startsWith('@deepseek-ai/')) return
    process.stderr.write(`[${type}] ${name}: ${format(...args)}\n`)
  }
  for (const message of ctx.logger.buffer) print(message)
  ctx.logger.exporter({ levels: { default: UP_TO_WARN }, export: print })
}
