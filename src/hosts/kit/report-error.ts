// Runs inside a host. Errors go through a file, since that also works in a worker, in a child process and during exit.
import { appendFileSync } from 'node:fs'

export const ERRORS_VARIABLE = 'TROUPE_PLUGIN_ERRORS'

const file = process.env[ERRORS_VARIABLE]

/** Tells the adapter of a plugin's error that the host passes over. `text` names the plugin, and has the stack. */
export function reportPluginError(text: string): void {
  try {
    if (file) appendFileSync(file, `${JSON.stringify({ text })}\n`)
  } catch {
    // The test is over, and its home is gone.
  }
}

/** Reports the error that is about to end this process. Only a worker's caller would otherwise see it. */
export function reportCrashes(): void {
  process.on('uncaughtExceptionMonitor', (error) => {
    if (process.listenerCount('uncaughtException') === 0)
      reportPluginError(`An uncaught error ended the process.\n${error?.stack ?? error}`)
  })
}
