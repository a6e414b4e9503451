// A disposal is not told whether its block is ending with an error, or has caught that error in its last statement.
import { setImmediate } from 'node:timers'
import { inspect } from 'node:util'
import { promiseHooks } from 'node:v8'
import { vitestTask } from './vitest-internals.ts'

/**
 * Call it at the end of a disposal that does not throw `error` because the block seems to. If no promise is then
 * rejected with it and no code reads it, the block has swallowed it, and it fails the test or else the process.
 */
export function throwUnlessItEscapes(error: Error): void {
  let hasEscaped = false
  for (const name of ['message', 'stack'] as const) {
    let value = error[name]
    const get = (): unknown => {
      hasEscaped = true
      return value
    }
    Object.defineProperty(error, name, { configurable: true, get, set: (next) => (value = next) })
  }
  const settled: Promise<unknown>[] = []
  const stopListening = promiseHooks.onSettled((promise) => settled.push(promise))
  const looked = new Promise((resolve) => setImmediate(resolve)).then(() => {
    stopListening()
    // This reads the reason of a rejection, and unlike a handler leaves an unhandled one unhandled.
    for (const promise of settled) inspect(promise, { depth: 0, customInspect: false })
  })
  const check = async (): Promise<void> => {
    await looked
    if (!hasEscaped) throw error
  }
  const test = vitestTask()?.context
  if (test) test.onTestFinished(check)
  else process.once('beforeExit', check)
}
