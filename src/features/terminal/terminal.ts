import { abortable } from '../../base/deadline.ts'
import { formatValue, quote } from '../../base/format.ts'
import { aDuration, checkOptions } from '../../base/options.ts'
import type { WaitSpec } from '../../core/wait-spec.ts'
import type { CallOptions } from '../../scenario/protocol.ts'
import { encodeKey, encodePaste, encodeText } from './keys.ts'
import { SIZE_RULES } from './options.ts'
import type { TerminalProcess } from './terminal-process.ts'
import type { Terminal } from './types.ts'

/** The `Terminal` that a test gets for a running program. */
export function createTerminal(running: TerminalProcess): Terminal {
  const { internals, screen, pty, setup } = running
  const { emulator } = screen

  const waitSpecOf = (call: string, failure: string): WaitSpec => ({
    call: { agent: setup.agent, text: `${setup.name}: ${call}` },
    headline: () => `${setup.name} ${failure}`,
    evidence: () => running.evidence(),
    ends: running.signal,
  })
  const sendInput = (call: string, work: () => Promise<void>, text?: string): Promise<void> =>
    internals.wait({ ...waitSpecOf(call, `could not take ${call}`), kind: 'work' }, async (signal) => {
      signal.throwIfAborted()
      const showing = internals.sandbox.confinement?.show(text)
      if (showing) await showing
      await abortable(work(), signal)
    })
  const wait = <T>(spec: WaitSpec, options: CallOptions, work: (signal: AbortSignal) => Promise<T>): Promise<T> =>
    internals.wait({ ...spec, timeout: options?.timeout }, async (signal) => {
      checkOptions('This wait', options, { timeout: aDuration })
      return work(signal).finally(() => internals.signal.aborted || running.record())
    })
  const waitOnScreen = (text: string | RegExp, wanted: boolean, options: CallOptions = {}): Promise<string> => {
    const [call, failure] = wanted ? ['waitForText', 'never showed'] : ['waitForNoText', 'kept showing']
    const spec = waitSpecOf(`${call}(${formatValue(text)})`, `${failure} ${formatValue(text)}`)
    return wait(spec, options, async (signal) => {
      if (!(text instanceof RegExp) && (typeof text !== 'string' || text === ''))
        throw new TypeError(`${call}() takes a RegExp or a string that is not empty, got ${formatValue(text)}.`)
      // A crash may clear the screen, which must not count as the text going away.
      return screen.until(() => screen.shows(text) === wanted && (wanted || !signal.aborted), signal)
    })
  }
  const close = (): Promise<void> => running.finishWork().then(() => running.close())

  return {
    pid: pty.pid,
    type: (text) => sendInput(`type(${quote(String(text))})`, () => pty.write(encodeText(text)), text),
    paste: (text) =>
      sendInput(
        `paste(${quote(String(text))})`,
        () => pty.write(encodePaste(text, emulator.modes.bracketedPasteMode)),
        text,
      ),
    press: (...keys) =>
      sendInput(`press(${keys.map(formatValue).join(', ')})`, () => {
        if (keys.length === 0) throw new TypeError("press() takes one or more keys, as in press('Enter').")
        return pty.write(keys.map((key) => encodeKey(key, emulator.modes.applicationCursorKeysMode)).join(''))
      }),
    resize: (size) =>
      sendInput(`resize(${formatValue(size)})`, async () => {
        checkOptions('resize()', size, SIZE_RULES)
        pty.resize({ cols: size.cols ?? emulator.cols, rows: size.rows ?? emulator.rows })
      }),
    waitForText: (text, options) => waitOnScreen(text, true, options),
    waitForNoText: (text, options) => waitOnScreen(text, false, options),
    waitForExit: (options = {}) =>
      wait({ ...waitSpecOf('waitForExit()', 'never exited'), ends: undefined }, options, async (signal) => {
        if (!setup.allowExit)
          throw new TypeError(`waitForExit() needs allowExit: true in the options of ${setup.name}.`)
        return abortable(running.exited, signal)
      }),
    screen: () => screen.text,
    close,
    [Symbol.asyncDispose]: close,
  }
}
