import { setMaxListeners } from 'node:events'
import type { TroupeInternals } from '../../core/internals.ts'
import { WaitAborted } from '../../core/wait-aborted.ts'
import type { Evidence } from '../../events/evidence.ts'
import type { Exit } from '../../process/child.ts'
import { crashOnEnd, describeExit, isCrashOnStop, unexpectedExit } from '../../process/exit.ts'
import { AGENT_MARKER } from '../../process/reaper.ts'
import { untilWaiting } from '../../process/until-waiting.ts'
import { drawScreenshot, type Screenshot } from '../trace/screenshots.ts'
import { closeBeforeAgents } from './closing.ts'
import { type Program, type Pty, startPty } from './pty.ts'
import { createScreen, rowsOf, type Screen } from './screen.ts'
import type { TerminalOptions } from './types.ts'

export interface TerminalSetup extends Omit<TerminalOptions, 'env'> {
  /** What failure messages call it. */
  name: string
  /** The agent under whose name it appears in the trace. */
  agent: string
  program: Program
  /** Only for a host's own UI: whether an exit at this moment has another cause, such as the end of its agent. */
  isExitExpected?(): boolean
}

/** What Node, Bun, Python, Go and Rust print when they end of an uncaught error. */
const CRASH_REPORT = /^(Node\.js v\d|Bun v\d|Traceback \(most recent|panic: |thread .* panicked at)/m

const namesTaken = new WeakMap<TroupeInternals, string[]>()

export async function startTerminalProcess(
  internals: TroupeInternals,
  setup: TerminalSetup,
  signal: AbortSignal,
): Promise<TerminalProcess> {
  const { cols = 100, rows = 30, program } = setup
  internals.redactor.learn([program.env, program.args])
  const screen = await createScreen({ cols, rows })
  const pty = await startPty(program, screen, signal)
  const taken = [...(namesTaken.get(internals) ?? []), setup.name]
  namesTaken.set(internals, taken)
  const count = taken.filter((name) => name === setup.name).length
  return new TerminalProcess(
    internals,
    { ...setup, name: count > 1 ? `${setup.name} #${count}` : setup.name },
    screen,
    pty,
  )
}

/** A program that runs in a terminal. It ends with the troupe, its screen is traced, and an unexpected exit fails the test. */
export class TerminalProcess {
  readonly internals: TroupeInternals
  readonly setup: TerminalSetup
  readonly screen: Screen
  readonly pty: Pty
  readonly exited: Promise<Exit>
  readonly #ended = new AbortController()
  #closedBecause?: string
  #recorded?: string
  /** The screen as the test last saw it, before the program was closed. */
  #lastSeen = ''
  /** It is about to be closed, so an exit with code 0 counts as that. */
  #mayEndWell = false

  constructor(internals: TroupeInternals, setup: TerminalSetup, screen: Screen, pty: Pty) {
    this.internals = internals
    this.setup = setup
    this.screen = screen
    this.pty = pty
    setMaxListeners(0, this.signal)
    internals.sandbox.reaper.agentStarted(pty, setup.program.env[AGENT_MARKER] as string)
    this.exited = this.#followExit()
    internals.checkAtEnd(() => this.finishWork())
    internals.sandbox.defer(() => this.close())
    closeBeforeAgents(internals, async () => this.#isJudgedOnClose() && this.close())
    internals.signal.addEventListener('abort', () => void this.close(), { signal: this.signal })
  }

  /** Aborts, with a WaitAborted, once the program has ended and all that it wrote is on the screen. */
  get signal(): AbortSignal {
    return this.#ended.signal
  }

  /** Lets the program finish what it is computing, so that a crash which is under way does not pass for being closed. */
  async finishWork(): Promise<void> {
    this.#mayEndWell = true
    if (!this.signal.aborted) await untilWaiting(this.pty.pid, this.exited)
  }

  async close(because = 'It was closed.'): Promise<void> {
    if (this.#closedBecause === undefined && !this.signal.aborted) {
      this.#closedBecause = because
      this.#lastSeen = this.#recorded ?? ''
      // Recorded first, because many programs clear the screen as they exit.
      this.record()
      await this.internals.sandbox.reaper.scan()
      await this.pty.hangUp()
    }
    await this.exited
  }

  evidence(): Evidence[] {
    return [['Screen', drawScreenshot(this.#screenshot())]]
  }

  /** Puts the screen on the trace, if it has changed. */
  record(): void {
    const shot = this.#screenshot()
    if (shot.text !== this.#recorded) this.internals.timeline.note({ type: 'screen', agent: this.setup.agent, ...shot })
    this.#recorded = shot.text
  }

  #screenshot(): Screenshot {
    const { redactor } = this.internals
    // A secret that wraps onto the next row can only be recognised in the whole line.
    const frame = this.screen.frame.map((rows) => {
      const clean = redactor.text(rows.join(''))
      return clean === rows.join('') ? rows : [clean]
    })
    const { cols, rows } = this.screen.emulator
    return { name: this.setup.name, cols, rows, text: redactor.acrossRows(rowsOf(frame).join('\n')) }
  }

  async #followExit(): Promise<Exit> {
    const { internals, setup } = this
    const exit = await this.pty.exited
    const closed = this.#closedBecause
    const how = describeExit(exit)
    const cutoff = new WaitAborted(closed ?? `It ${how}.`, closed !== undefined)
    if (closed === undefined) this.record()
    this.#ended.abort(cutoff)
    const isAllowed = setup.allowExit || setup.isExitExpected?.() || (this.#mayEndWell && exit.code === 0)
    if (closed === undefined && !isAllowed) {
      const headline = unexpectedExit(setup.name, how, 'closed')
      internals.fail(new Error(internals.describe(headline, this.evidence())), cutoff)
    }
    if (closed !== undefined && this.#isJudgedOnClose() && this.#isCrash(exit)) {
      const headline = crashOnEnd(setup.name, how, 'closed')
      internals.failEvenAtShutdown(new Error(internals.describe(headline, this.evidence())))
    }
    await internals.sandbox.reaper.agentExited(this.pty)
    return exit
  }

  // A host's own UI is not the test's code, and its plugins' errors are events.
  #isJudgedOnClose(): boolean {
    const isWorker = this.internals.timeline.events.some(
      (event) => event.type === 'process.start' && event.pid === this.pty.pid,
    )
    return !this.setup.allowExit && !this.setup.isExitExpected && !isWorker
  }

  // Many programs, such as vim, answer a hang-up with a failing code. So the code alone does not show a crash.
  #isCrash(exit: Exit): boolean {
    const hasReport = CRASH_REPORT.test(this.screen.text) && !CRASH_REPORT.test(this.#lastSeen)
    return isCrashOnStop(exit) && (exit.signal !== null || hasReport)
  }
}
