import { closeSync, readlinkSync, statSync } from 'node:fs'
import { Socket } from 'node:net'
import { basename } from 'node:path'
import { procStart } from '../../../process/table-proc.ts'
import { FILE_CALLS } from '../linux/file-calls.ts'
import type { Answer, HeldCall } from '../linux/held-call.ts'
import { destinationsOf, socketPair } from '../linux/sockets.ts'
import type { CellRules, InForce, LaunchRequest, Notice, Report } from '../protocol.ts'
import { InnerSandboxes } from './inner-sandboxes.ts'
import { superviseNetwork } from './network.ts'
import { absolutePath, isBelow } from './paths.ts'
import { actorOf, announce, beginSession, type Owner, ownerOf, pidOf, sweep, whileLaunching } from './processes.ts'
import { superviseKill } from './signals.ts'
import type { Thread } from './thread.ts'
import { superviseWrite } from './writes.ts'

const MAX_ARGUMENTS = 64
const MAX_REPORTED_WRITES = 100

export type Send = (notice: Notice, socket?: Socket) => void

/** The processes of one scratch home: it starts them, and answers the system calls at which they wait. */
export class Cell {
  readonly thread: Thread
  readonly #id: number
  readonly #rules: CellRules
  readonly #send: Send
  /** The owners of the launches that the thread has yet to finish, in their order. */
  readonly #launching: Owner[] = []
  /** The parts of the machine's /tmp that can be seen in the private one. */
  readonly #shown = new Set<string>()
  readonly #innerSandboxes = new InnerSandboxes()
  readonly #traps = new Set<() => void>()
  readonly #questions = new Map<number, (isAllowed: boolean) => void>()
  #asked = 0
  #reportedWrites = 0
  #files: InForce['files']

  constructor(id: number, rules: CellRules, thread: Thread, send: Send) {
    this.#id = id
    this.#rules = rules
    this.thread = thread
    this.#send = send
    thread.decide = (call) => {
      try {
        return this.#supervise(call)
      } catch {
        // The caller has gone, or gave a path or a descriptor that is no good. The kernel still guards the files.
        return /^(connect|send)/.test(call.name) ? 'ENETUNREACH' : 'allow'
      }
    }
  }

  async open(): Promise<InForce> {
    const unfiltered = await this.thread.unfiltered
    const inForce = await this.thread.call('confine', this.#rules)
    this.#files = inForce.files
    for (const path of this.#rules.writable) this.#shown.add(path.split('/', 3).join('/'))
    if (unfiltered === undefined) return { ...inForce, network: 'seccomp' }
    const network = unfiltered === 'EBUSY' ? 'an outer sandbox' : undefined
    return { ...inForce, network, obstacles: [...inForce.obstacles, `seccomp: ${unfiltered}`] }
  }

  show(names: readonly string[]): Promise<void> {
    for (const name of names) this.#shown.add(`/tmp/${name}`)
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

  decide({ question, isAllowed }: { question: number; isAllowed: boolean }): void {
    this.#questions.get(question)?.(isAllowed)
    this.#questions.delete(question)
  }

  /** Kills what is left. Resolves with whether the thread can serve another cell, which Landlock rules out. */
  async close(): Promise<boolean> {
    const isEmpty = await sweep(this.#id)
    for (const close of this.#traps) close()
    await this.thread.call('leave')
    return isEmpty && this.#files !== 'Landlock'
  }

  #supervise(call: HeldCall): Answer {
    const owner = ownerOf(call.thread)
    if (call.name === 'setsid') return this.#onSetsid(call, owner)
    // Only the thread itself has no owner.
    if (!owner) return call.name in FILE_CALLS ? 'allow' : 'EPERM'
    if (call.name === 'kill') return superviseKill(call, owner)
    if (call.name === 'execve') return this.#onExec(call, owner)
    const isWritable = (path: string): boolean => this.#isWritable(path)
    const reportWrite = (path: string, isSocket?: boolean): void => {
      if (this.#reportedWrites++ < MAX_REPORTED_WRITES)
        this.#report({ type: 'write', path, isSocket, ...actorOf(owner, call.thread) })
    }
    const inner = this.#innerSandboxes.isEmpty
      ? undefined
      : this.#innerSandboxes.of(actorOf(owner, call.thread).lineage)
    const fileCall = FILE_CALLS[call.name]
    if (fileCall)
      return superviseWrite(call, fileCall, {
        isWritable: (path) => !this.#files || isWritable(path),
        guardsAttributes: this.#files === 'Landlock',
        onRefusal: reportWrite,
        inner,
        openInnerSandbox: () => this.#innerSandboxes.add(actorOf(owner, call.thread).lineage[1] as number),
      })
    if (inner && !inner.hasNetwork && destinationsOf(call).length > 0) return 'EPERM'
    return superviseNetwork(call, {
      online: owner.online,
      isWritable,
      traps: this.#traps,
      onRefusedSocket: (path) => reportWrite(path, true),
      reporter: () => {
        const actor = actorOf(owner, call.thread)
        return (method, address) => this.#report({ type: 'network', method, address, ...actor })
      },
    })
  }

  #onSetsid(call: HeldCall, owner: Owner | undefined): Answer {
    const pid = pidOf(call.thread)
    beginSession(pid, owner ?? (this.#launching[0] as Owner))
    if (owner) announce(pid, owner)
    return 'allow'
  }

  #onExec(call: HeldCall, owner: Owner): Answer {
    const file = absolutePath(call, call.readString(call.pointer(0)))
    // A search of PATH tries each folder in turn. The warden has no view of the private /tmp but the caller's.
    const isThere = (root: string): boolean => statSync(root + file, { throwIfNoEntry: false })?.isFile() === true
    if (!isThere(file.startsWith('/tmp/') ? `/proc/${call.thread}/root` : '')) return 'allow'
    const argv = call.readStrings(call.pointer(1), MAX_ARGUMENTS)
    const pid = pidOf(call.thread)
    const run = (): Answer => {
      announce(pid, owner, argv)
      return 'allow'
    }
    // What the troupe itself launches is never in question.
    const isLaunch = this.#launching[0] === owner && readlinkSync(`/proc/${pid}/exe`) === process.execPath
    if (isLaunch || !this.#rules.guardedPrograms.includes(basename(file))) return run()
    const launch = { file, args: argv.slice(1), cwd: absolutePath(call, ''), ...actorOf(owner, call.thread) }
    this.#questions.set(++this.#asked, (isAllowed) => call.answer(isAllowed ? run() : 'ENOENT'))
    this.#send({ type: 'question', cell: this.#id, question: this.#asked, launch })
    return 'answered elsewhere'
  }

  #isWritable(path: string): boolean {
    const { writable, standIns } = this.#rules
    if (isBelow(writable, path)) return true
    return this.#files === 'mount namespace' && isBelow(Object.keys(standIns), path) && !isBelow(this.#shown, path)
  }

  #report(report: Report): void {
    if (report.type === 'exit') this.#innerSandboxes.onExit(report.pid)
    this.#send({ type: 'report', cell: this.#id, report })
  }
}
