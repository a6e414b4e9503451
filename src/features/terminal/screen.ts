import type { Terminal as Emulator } from '@xterm/headless'

const SYNCHRONIZED_OUTPUT = 2026

export interface Size {
  cols: number
  rows: number
}

/** The lines on a screen. A line that wrapped has several rows. */
export type Frame = readonly (readonly string[])[]

export async function createScreen(size: Size): Promise<Screen> {
  const { Terminal } = (await import('@xterm/headless')).default
  return new Screen(new Terminal({ ...size, scrollback: 0, allowProposedApi: true, logLevel: 'off' }))
}

/** What a program has drawn. If it uses synchronized output, a half-drawn frame is never seen. */
export class Screen {
  readonly emulator: Emulator
  frame: Frame = []
  readonly #listeners = new Set<() => void>()

  constructor(emulator: Emulator) {
    this.emulator = emulator
    // One chunk of output can end a frame and start the next.
    emulator.parser.registerCsiHandler({ prefix: '?', final: 'l' }, (modes) => {
      if (modes.includes(SYNCHRONIZED_OUTPUT)) this.capture()
      return false
    })
  }

  get text(): string {
    return rowsOf(this.frame).join('\n')
  }

  /** Resolves when the output has been drawn. */
  write(output: string | Uint8Array): Promise<void> {
    return new Promise((resolve) =>
      this.emulator.write(output, () => {
        if (!this.emulator.modes.synchronizedOutputMode) this.capture()
        resolve()
      }),
    )
  }

  shows(text: string | RegExp): boolean {
    const unwrapped = this.frame.map((rows) => rows.join('').trimEnd()).join('\n')
    // Unlike test(), search() keeps no state in a global RegExp.
    return [this.text, unwrapped].some((all) => (typeof text === 'string' ? all.includes(text) : all.search(text) >= 0))
  }

  /** Resolves with the text of the first frame, from the present one on, for which `holds()` is true. */
  until(holds: () => boolean, signal: AbortSignal): Promise<string> {
    if (holds()) return Promise.resolve(this.text)
    signal.throwIfAborted()
    return new Promise((resolve, reject) => {
      const check = (): void => void (holds() && resolve(this.text))
      this.#listeners.add(check)
      // The signal also aborts after a wait has succeeded, so the listener is always removed.
      signal.addEventListener('abort', () => {
        this.#listeners.delete(check)
        reject(signal.reason)
      })
    })
  }

  capture(): void {
    const { buffer, rows, cols } = this.emulator
    const frame: string[][] = []
    for (let y = 0; y < rows; y++) {
      const row = buffer.active.getLine(buffer.active.baseY + y)
      const text = row?.translateToString(true, 0, cols) ?? ''
      if (row?.isWrapped && y > 0) frame.at(-1)?.push(text)
      else frame.push([text])
    }
    this.frame = frame
    for (const listener of this.#listeners) listener()
  }
}

/** Without the blanks at the end of each row, and the empty rows at the bottom. */
export function rowsOf(frame: Frame): string[] {
  const rows = frame.flat().map((row) => row.trimEnd())
  return rows.slice(0, rows.findLastIndex(Boolean) + 1)
}
