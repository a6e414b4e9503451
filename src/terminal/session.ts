import { setMaxListeners } from 'node:events'
import { Cutoff, type Stage } from '../driver/stage.ts'
import type { Evidence } from '../events/evidence.ts'
import type { Exit } from '../process/child.ts'
import { describeExit, unexpectedExit } from '../process/exit.ts'
import { AGENT_MARKER } from '../process/reaper.ts'
import { drawScreenshot, type Screenshot } from '../trace/screenshots.ts'
import { type Program, type Pty, startPty } from './pty.ts'
import { createScreen, rowsOf, type Screen } from './screen.ts'
import type { TerminalOptions } from './types.ts'

export interface SessionPlan extends Omit<TerminalOptions, 'env'> {
  /** For messages. */
  name: string
  /** Whose lane of the trace it is on. */
  agent: string
  program: Program
  /** Whether something else accounts for an exit now. */
  isExcused?(): boolean
}

const namesTaken = new WeakMap<Stage, string[]>()

export async function openSession(stage: Stage, plan: SessionPlan, signal: AbortSignal): Promise<Session> {
  const { cols = 100, rows = 30, program } = plan
  stage.recorder.options.redactor.learn(program.env)
  const screen = await createScreen({ cols, rows })
  const pty = await startPty(program, screen, signal)
  const taken = [...(namesTaken.get(stage) ?? []), plan.name]
  namesTaken.set(stage, taken)
  const count = taken.filter((name) => name === plan.name).length
  return new Session(stage, { ...plan, name: count > 1 ? `${plan.name} #${count}` : plan.name }, screen, pty)
}

/** A terminal's life in its troupe: it is reaped and traced, and an exit that nobody asked for fails the test. */
export class Session {
  readonly stage: Stage
  readonly plan: SessionPlan
  readonly screen: Screen
  readonly pty: Pty
  readonly exited: Promise<Exit>
  readonly #ended = new AbortController()
  #closedBecause?: string
  #recorded?: string

  constructor(stage: Stage, plan: SessionPlan, screen: Screen, pty: Pty) {
    this.stage = stage
    this.plan = plan
    this.screen = screen
    this.pty = pty
    setMaxListeners(0, this.signal)
    stage.sandbox.reaper.agentStarted(pty, plan.program.env[AGENT_MARKER] as string)
    this.exited = this.#followExit()
    stage.sandbox.defer(() => this.close())
    stage.signal.addEventListener('abort', () => void this.close(), { signal: this.signal })
  }

  /** Aborts, with a Cutoff, once the program has ended and all that it wrote is on the screen. */
  get signal(): AbortSignal {
    return this.#ended.signal
  }

  async close(because = 'It was closed.'): Promise<void> {
    if (this.#closedBecause === undefined && !this.signal.aborted) {
      this.#closedBecause = because
      // A program clears the screen as it leaves.
      this.record()
      await this.stage.sandbox.reaper.scan()
      await this.pty.hangUp()
    }
    await this.exited
  }

  evidence(): Evidence[] {
    return [['Screen', drawScreenshot(this.#shot())]]
  }

  /** Puts the screen on the trace, if it has changed. */
  record(): void {
    const shot = this.#shot()
    if (shot.text !== this.#recorded) this.stage.recorder.add({ type: 'screen', agent: this.plan.agent, ...shot })
    this.#recorded = shot.text
  }

  #shot(): Screenshot {
    const { redactor } = this.stage.recorder.options
    // A secret that runs over the edge can only be recognised in the whole line.
    const frame = this.screen.frame.map((rows) => {
      const clean = redactor.text(rows.join(''))
      return clean === rows.join('') ? rows : [clean]
    })
    const { cols, rows } = this.screen.emulator
    return { name: this.plan.name, cols, rows, text: rowsOf(frame).join('\n') }
  }

  async #followExit(): Promise<Exit> {
    const { stage, plan } = this
    const exit = await this.pty.exited
    const closed = this.#closedBecause
    const how = describeExit(exit)
    const cutoff = new Cutoff(closed ?? `It ${how}.`, closed !== undefined)
    if (closed === undefined) this.record()
    this.#ended.abort(cutoff)
    if (closed === undefined && !plan.allowExit && !plan.isExcused?.()) {
      const headline = unexpectedExit(plan.name, how, 'closed')
      stage.fail(new Error(stage.describe(headline, this.evidence())), cutoff)
    }
    await stage.sandbox.reaper.agentExited(this.pty)
    return exit
  }
}
