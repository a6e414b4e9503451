// These are imported because a test's fake timers replace the globals.
import { clearTimeout, setTimeout } from 'node:timers'
import type { Extension } from '../core/extension.ts'
import { runningTurns } from '../core/idle.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { isBackground } from '../events/fields.ts'

const REST_MS = 1000

/**
 * In a terminal, a wait says what it wants once the troupe has been at rest for a second, long before it times out.
 * It asks the hosts nothing, so the test runs as it does elsewhere.
 */
export function showStalledWaits(troupe: TroupeInternals): Extension | undefined {
  // Vitest sets the variable in its workers, whose own output is a pipe.
  if (!process.stderr.isTTY && process.env.FORCE_TTY !== 'true') return undefined
  return {
    onWait({ kind, call, headline, evidence }, signal) {
      if (!call || kind === 'work') return
      const timer = setTimeout(() => {
        if (troupe.workInFlight.length > 0 || runningTurns(troupe).length > 0) return void timer.refresh()
        stop()
        const nearest = evidence?.().filter(([label]) => label.startsWith('Nearest')) ?? []
        const text = troupe.describe(`Still waiting, with the troupe at rest: ${headline()}`, nearest)
        process.stderr.write(`${troupe.redactor.withoutSecrets(text)}\n`)
      }, REST_MS).unref()
      const unsubscribe = troupe.timeline.subscribe((event) => isBackground(event) || timer.refresh())
      const stop = (): void => {
        clearTimeout(timer)
        unsubscribe()
      }
      signal.addEventListener('abort', stop)
    },
  }
}
