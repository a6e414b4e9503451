import { closeSync, readlinkSync } from 'node:fs'
import { Socket } from 'node:net'
import { procStart } from '../../../process/table-proc.ts'
import { FILE_CALLS } from '../linux/file-calls.ts'
import type { Answer, HeldCall } from '../linux/held-call.ts'
import { socketPair } from '../linux/sockets.ts'
import type { CellRules, InForce, LaunchRequest, Notice, Report, Ruling } from '../protocol.ts'
import { beginSession, type Owner, ownerOf, sweep, whileLaunching } from './processes.ts'
import { Supervisor } from './supervisor.ts'
import type { Thread } from './thread.ts'

export type Send = (notice: Notice, socket?: Socket) => void

/** The processes of one scratch home: it starts them, and knows whose each system call is. */
export class Cell {
  readonly thread: Thread
  readonly #id: number
  readonly #rules: CellRules
  readonly #send: Send
  /** The owners of the launches that the thread has yet to finish, in their order. */
  readonly #launching: Owner[] = []
  readonly #supervisor: Supervisor
  readonly #questions = new Map<number, (ruling: Ruling) => void>()
  #asked = 0

  constructor(id: number, rules: CellRules, thread: Thread, send: Send) {
    this.#id = id
    this.#rules = rules
    this.thread = thread
    this.#send = send
    this.#supervisor = new Supervisor(rules, {
      isOwn: (pid, owner) => this.#launching[0] === owner && readlinkSync(`/proc/${pid}/exe`) === process.execPath,
      ask: (launch, onRuling) => {
        this.#questions.set(++this.#asked, onRuling)
        send({ type: 'question', cell: id, question: this.#asked, launch })
      },
    })
    thread.decide = (call) => this.#decide(call)
  }

  async open(): Promise<InForce> {
    const unfiltered = await this.thread.unfiltered
    const inForce = await this.thread.call('confine', this.#rules)
    this.#supervisor.files = inForce.files
    if (unfiltered === undefined) return { ...inForce, network: 'seccomp' }
    const network = unfiltered === 'EBUSY' ? 'an outer sandbox' : undefined
    return { ...inForce, network, obstacles: [...inForce.obstacles, `seccomp: ${unfiltered}`] }
  }

  show(names: readonly string[]): Promise<void> {
    this.#supervisor.show(names)
    return this.thread.call('show', names)
  }

  async launch(
    { agent, online, terminal, ...program }: LaunchRequest,
    id: number,
  ): Promise<{ pid: number; start: number }> {
    const owner = {
      cell: this.#id,
      home: this.#rules.home,
      agent,
      online,
      report: (report: Report) => this.#report(report),
    }
    const pairs = terminal ? [] : [socketPair(), socketPair(), socketPair()]
    // Not readable, or Node would read from it here before it has been handed over.
    for (const [fd] of pairs) this.#send({ type: 'stream', id }, new Socket({ fd, readable: false, writable: false }))
    const stdio = terminal ?? pairs.map(([, fd]) => fd)
    this.#launching.push(owner)
    return whileLaunching(owner, async () => {
      try {
        const pid = await this.thread.call('spawn', { program, stdio })
        return { pid, start: procStart(pid) ?? 0 }
      } finally {
        this.#launching.shift()
        for (const [, fd] of pairs) closeSync(fd)
      }
    })
  }

  decide({ question, ruling }: { question: number; ruling: Ruling }): void {
    this.#questions.get(question)?.(ruling)
    this.#questions.delete(question)
  }

  /** Kills what is left. Resolves with whether the thread can serve another cell, which Landlock rules out. */
  async close(): Promise<boolean> {
    const isEmpty = await sweep(this.#id)
    this.#supervisor.close()
    await this.thread.call('leave')
    return isEmpty && this.#supervisor.files !== 'Landlock'
  }

  #decide(call: HeldCall): Answer {
    const owner = ownerOf(call.thread)
    if (call.name === 'setsid') beginSession(call.thread, owner ?? (this.#launching[0] as Owner))
    if (owner) return this.#supervisor.decide(call, owner)
    // Only the thread itself has no owner, and a launch until its session has begun.
    return call.name === 'setsid' || call.name in FILE_CALLS ? 'allow' : 'EPERM'
  }

  #report(report: Report): void {
    if (report.type === 'exit') this.#supervisor.onExit(report.pid)
    this.#send({ type: 'report', cell: this.#id, report })
  }
}
