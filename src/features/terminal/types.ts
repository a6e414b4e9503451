import type { Exit } from '../../process/child.ts'
import type { Env } from '../../sandbox/env.ts'
import type { CallOptions } from '../../scenario/protocol.ts'
import type { Key } from './keys.ts'

export interface TerminalOptions {
  /** Default 100. */
  cols?: number
  /** Default 30. */
  rows?: number
  /** More variables. The test's own environment is not inherited. */
  env?: Env
  /** The program may end by itself. Otherwise that fails the test. */
  allowExit?: boolean
}

export interface TuiOptions extends TerminalOptions {
  /** For a worker: the arguments of its host. */
  args?: readonly string[]
}

export interface ProgramOptions extends TerminalOptions {
  /** A path, or a name on the sandbox's `PATH`. A JavaScript or TypeScript file runs on this Node. */
  command: string | URL
  args?: readonly string[]
  /** Its working directory. Default: the troupe's home, where a relative one starts. */
  cwd?: string
  /** A request to an outside address is still refused, but does not fail the test. */
  allowRefusedNetwork?: boolean
}

/** A program in a pseudo-terminal. It ends with the test. */
export interface Terminal extends AsyncDisposable {
  readonly pid: number
  /** Sends text as keystrokes. A line break is Enter. */
  type(text: string): Promise<void>
  /** Sends text as one paste. */
  paste(text: string): Promise<void>
  /** As in `press('ArrowDown', 'Enter')` or `press('Ctrl+C')`. */
  press(...keys: Key[]): Promise<void>
  resize(size: { cols?: number; rows?: number }): Promise<void>
  /** Resolves with the screen once it shows the text, which it may do already. */
  waitForText(text: string | RegExp, options?: CallOptions): Promise<string>
  /** Resolves with the screen once it does not show the text, which may be at once. */
  waitForNoText(text: string | RegExp, options?: CallOptions): Promise<string>
  /** Needs `allowExit`. */
  waitForExit(options?: CallOptions): Promise<Exit>
  /** What is on the screen: a line for each row, without trailing blanks. It also works after the end. */
  screen(): string
  /** Hangs up, as closing a window does, and resolves when the program has ended. */
  close(): Promise<void>
}
