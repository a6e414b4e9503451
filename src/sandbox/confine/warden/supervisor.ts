import { basename } from 'node:path'
import { FILE_CALLS } from '../linux/file-calls.ts'
import { SIGNAL_CALLS } from '../linux/filter.ts'
import type { Answer, HeldCall } from '../linux/held-call.ts'
import { redirectExec } from '../linux/redirect-exec.ts'
import { destinationsOf } from '../linux/sockets.ts'
import type { CellRules, InForce, ProgramLaunch, RefusedChange, Ruling } from '../protocol.ts'
import { InnerSandboxes } from './inner-sandboxes.ts'
import { superviseNetwork } from './network.ts'
import { absolutePath, isBelow } from './paths.ts'
import { actorOf, announce, hasOwnPids, type Owner, pidOf } from './processes.ts'
import { guardedScriptOf, isProgram } from './programs.ts'
import { SharedMemory } from './shared-memory.ts'
import { superviseSignal } from './signals.ts'
import { superviseWrite, type WriteRules } from './writes.ts'

const MAX_ARGUMENTS = 64

export interface Launches {
  /** Whether the troupe itself is starting this process. */
  isOwn(pid: number, owner: Owner): boolean
  ask(launch: ProgramLaunch, onRuling: (ruling: Ruling) => void): void
}

/** Answers the system calls at which the processes of one scratch home wait. */
export class Supervisor {
  files: InForce['files']
  readonly #rules: CellRules
  readonly #launches: Launches
  /** The parts of the machine's /tmp that the test has named, and that a private one shows. */
  readonly #shown = new Set<string>()
  /** The hosts' scripts that the troupe has started. Such a host may start itself again. */
  readonly #ownScripts = new Set<string>()
  readonly #innerSandboxes = new InnerSandboxes()
  readonly #sharedMemory = new SharedMemory()
  readonly #traps = new Set<() => void>()

  constructor(rules: CellRules, launches: Launches) {
    this.#rules = rules
    this.#launches = launches
    for (const path of rules.writable) this.#shown.add(path.split('/', 3).join('/'))
  }

  show(names: Iterable<string>): void {
    for (const name of names) this.#shown.add(`/tmp/${name}`)
  }

  onExit(pid: number): void {
    this.#innerSandboxes.onExit(pid)
  }

  close(): void {
    for (const close of this.#traps) close()
  }

  decide(call: HeldCall, owner: Owner): Answer {
    try {
      return this.#decide(call, owner)
    } catch {
      // The caller has gone, or gave a path or a descriptor that is no good. The kernel still guards the files.
      return /^(connect|send)/.test(call.name) ? 'ENETUNREACH' : 'allow'
    }
  }

  #decide(call: HeldCall, owner: Owner): Answer {
    if (call.name === 'execve') return this.#onExec(call, owner)
    if (call.name === 'setsid') {
      announce(pidOf(call.thread), owner)
      return 'allow'
    }
    const report = (change: RefusedChange): void =>
      owner.report({ type: 'change', ...change, ...actorOf(owner, call.thread) })
    if (call.name in SIGNAL_CALLS) return superviseSignal(call, owner, (target) => report({ kind: 'signal', target }))
    const inner = this.#innerSandboxes.isEmpty
      ? undefined
      : this.#innerSandboxes.of(actorOf(owner, call.thread).lineage)
    const fileCall = FILE_CALLS[call.name]
    if (fileCall)
      return superviseWrite(call, fileCall, {
        guardOf: (path) => this.#guardOf(path),
        onRefusal: (target, isLoss) => report({ kind: this.#kindOf(call, target, isLoss), target }),
        inner,
        openInnerSandbox: () => this.#innerSandboxes.add(actorOf(owner, call.thread).lineage[1] as number),
      })
    if (inner && !inner.hasNetwork && destinationsOf(call).length > 0) return 'EPERM'
    return superviseNetwork(call, {
      online: owner.online,
      isWritable: (path) => this.#isWritable(path),
      traps: this.#traps,
      onRefusedSocket: (target) => report({ kind: 'socket', target }),
      reporter: () => {
        const actor = actorOf(owner, call.thread)
        return (method, address) => owner.report({ type: 'network', method, address, ...actor })
      },
    })
  }

  #onExec(call: HeldCall, owner: Owner): Answer {
    const program = absolutePath(call, call.readString(call.pointer(0)))
    if (!isProgram(call, program)) return 'allow'
    const argv = call.readStrings(call.pointer(1), MAX_ARGUMENTS)
    const pid = pidOf(call.thread)
    const run = (): Answer => {
      announce(pid, owner, argv)
      return 'allow'
    }
    const { guardedPrograms } = this.#rules
    const script = guardedScriptOf(call, program, argv, guardedPrograms)
    const { file, command, index } = script ?? { file: program, command: basename(program), index: 0 }
    if (!guardedPrograms.includes(command) || this.#ownScripts.has(file)) return run()
    if (this.#launches.isOwn(pid, owner)) {
      if (script) this.#ownScripts.add(file)
      return run()
    }
    const launch = {
      file,
      command,
      args: argv.slice(index + 1),
      cwd: absolutePath(call, ''),
      ...actorOf(owner, call.thread),
    }
    const follow = (ruling: Ruling): void => {
      if (typeof ruling === 'string') call.answer(ruling === 'run' ? run() : 'ENOENT')
      else if (!redirectExec(call, ruling.runInstead, index)) this.#launches.ask({ ...launch, isFixed: true }, follow)
    }
    this.#launches.ask(launch, follow)
    return 'answered elsewhere'
  }

  #guardOf(path: string): ReturnType<WriteRules['guardOf']> {
    if (!this.files || this.#isWritable(path)) return undefined
    if (this.files === 'mount namespace') return 'the kernel'
    if (!SharedMemory.holds(path)) return 'the kernel, but for attributes'
    return this.#sharedMemory.claim(path) ? undefined : 'the supervisor'
  }

  #kindOf(call: HeldCall, path: string, isLoss: boolean): RefusedChange['kind'] {
    if ((this.#isPrivate(path) && !SharedMemory.holds(path)) || hasOwnPids(call.thread)) return 'harmless'
    return isLoss ? 'loss' : 'write'
  }

  #isWritable(path: string): boolean {
    return isBelow(this.#rules.writable, path) || (this.files === 'mount namespace' && this.#isPrivate(path))
  }

  /** Whether the path is the troupe's own where there is a mount namespace. */
  #isPrivate(path: string): boolean {
    return isBelow(Object.keys(this.#rules.standIns), path) && !isBelow(this.#shown, path)
  }
}
