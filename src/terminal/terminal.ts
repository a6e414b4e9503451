import type { WaitSpec } from '../driver/stage.ts'
import { formatValue, quote } from '../events/format.ts'
import { aDuration, checkOptions } from '../hosts/options.ts'
import { abortable } from '../process/deadline.ts'
import type { CallOptions } from '../scenario/protocol.ts'
import { encodeKey, encodePaste, encodeText } from './keys.ts'
import { SIZE_RULES } from './options.ts'
import type { Session } from './session.ts'
import type { Terminal } from './types.ts'

/** The calls that a test makes on a session. */
export function createTerminal(session: Session): Terminal {
  const { stage, screen, pty, plan } = session
  const { emulator } = screen

  const specOf = (call: string, failure: string): WaitSpec => ({
    call: { agent: plan.agent, text: `${plan.name}: ${call}` },
    headline: () => `${plan.name} ${failure}`,
    evidence: () => session.evidence(),
    ends: session.signal,
  })
  const act = (call: string, work: () => Promise<void>): Promise<void> =>
    stage.wait({ ...specOf(call, `could not take ${call}`), kind: 'work' }, async (signal) => {
      signal.throwIfAborted()
      await abortable(work(), signal)
    })
  const wait = <T>(spec: WaitSpec, options: CallOptions, work: (signal: AbortSignal) => Promise<T>): Promise<T> =>
    stage.wait({ ...spec, timeout: options?.timeout }, async (signal) => {
      checkOptions('This wait', options, { timeout: aDuration })
      return work(signal).finally(() => stage.signal.aborted || session.record())
    })
  const watch = (text: string | RegExp, wanted: boolean, options: CallOptions = {}): Promise<string> => {
    const [call, failure] = wanted ? ['waitForText', 'never showed'] : ['waitForNoText', 'kept showing']
    const spec = specOf(`${call}(${formatValue(text)})`, `${failure} ${formatValue(text)}`)
    return wait(spec, options, async (signal) => {
      if (!(text instanceof RegExp) && (typeof text !== 'string' || text === ''))
        throw new TypeError(`${call}() takes a RegExp or a string that is not empty, got ${formatValue(text)}.`)
      // Everything goes from the screen of a program that has crashed.
      return screen.until(() => screen.shows(text) === wanted && (wanted || !signal.aborted), signal)
    })
  }

  return {
    pid: pty.pid,
    type: (text) => act(`type(${quote(String(text))})`, () => pty.write(encodeText(text))),
    paste: (text) =>
      act(`paste(${quote(String(text))})`, () => pty.write(encodePaste(text, emulator.modes.bracketedPasteMode))),
    press: (...keys) =>
      act(`press(${keys.map(formatValue).join(', ')})`, () => {
        if (keys.length === 0) throw new TypeError("press() takes one or more keys, as in press('Enter').")
        return pty.write(keys.map((key) => encodeKey(key, emulator.modes.applicationCursorKeysMode)).join(''))
      }),
    resize: (size) =>
      act(`resize(${formatValue(size)})`, async () => {
        checkOptions('resize()', size, SIZE_RULES)
        pty.resize({ cols: size.cols ?? emulator.cols, rows: size.rows ?? emulator.rows })
      }),
    waitForText: (text, options) => watch(text, true, options),
    waitForNoText: (text, options) => watch(text, false, options),
    waitForExit: (options = {}) =>
      wait({ ...specOf('waitForExit()', 'never exited'), ends: undefined }, options, async (signal) => {
        if (!plan.allowExit) throw new TypeError(`waitForExit() needs allowExit: true in the options of ${plan.name}.`)
        return abortable(session.exited, signal)
      }),
    screen: () => screen.text,
    close: () => session.close(),
    [Symbol.asyncDispose]: () => session.close(),
  }
}
