import { format } from 'node:util'
import type { DshContext, LogMessage } from './native.ts'

const UP_TO_WARN = 2

/** Headless dsh prints nothing of its log. */
export function forwardLog(ctx: DshContext): void {
  const print = (message: LogMessage): void => {
    const { type, name, args } = message
    // dsh's own info lines would crowd a plugin's lines out of a failure message.
    if (type !== 'info' || !isFromDsh(message)) process.stderr.write(`[${type}] ${name}: ${format(...args)}\n`)
  }
  for (const message of ctx.logger.buffer) print(message)
  onLog(ctx, print)
}

/** `ctx.logger.exporter()` would stop listening when our plugin is disposed, which is before the others are. */
export function onLog({ logger }: DshContext, listener: (message: LogMessage) => void): void {
  logger.exporters.set(listener, { levels: { default: UP_TO_WARN }, export: listener })
}

export function isFromDsh({ fiber }: LogMessage): boolean {
  return fiber?.deref()?.entry?.options.name.startsWith('@deepseek-ai/') === true
}
