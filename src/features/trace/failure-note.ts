import type { Trace } from './format.ts'
import { showCommand } from './show-command.ts'
import { failureTimeline } from './text.ts'

export interface ReportedError {
  message?: string
  stack?: string
}

/** Adds to a failed test's error what led up to it, and the command that opens the trace in `dir`. */
export function addTimeline(error: ReportedError, trace: Trace, dir: string): void {
  appendTo(
    error,
    ['', '', 'Timeline:', ...failureTimeline(trace), '', `Trace:          ${showCommand(dir)}`].join('\n'),
  )
}

/** Reporters print an error's message or its stack, so both get it. */
export function appendTo(error: ReportedError, note: string): void {
  const { message = '', stack } = error
  error.message = message + note
  if (message && stack) error.stack = stack.replace(message, () => message + note)
}
