// A guest is a process that the warden does not start, such as a worker that the test's own code launches. It takes on
// the rules by itself, and the test's process supervises it: Ubuntu lets only an ancestor read a process's memory.
import { randomUUID } from 'node:crypto'
import { existsSync, readdirSync, readlinkSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { ownProgram } from '../../base/own-file.ts'
import { AGENT_MARKER } from '../../process/ownership.ts'
import { procRow, tryRead } from '../../process/table-proc.ts'
import { SECRET_WORD } from '../secrets.ts'
import type { Entry } from './linux/enter-main.ts'
import { receiveDescriptor } from './linux/hand-over.ts'
import { receiveCalls } from './linux/held-call.ts'
import type { CellRules, InForce, Program, Report } from './protocol.ts'
import { Supervisor } from './warden/supervisor.ts'
import type { CellListener } from './warden-link.ts'

const NSENTER = ['/usr/bin/nsenter', '/bin/nsenter']
const SECRET = new RegExp(SECRET_WORD, 'i')
/** A shell keeps its own descriptors from this number on. */
const FIRST_OF_SHELL = 10

/** The guests of one scratch home. */
export class Guests {
  readonly supervisor: Supervisor
  readonly #rules: CellRules
  readonly #inForce: InForce
  readonly #listener: CellListener
  readonly #nsenter?: string
  readonly #pids = new Set<number>()
  readonly #closers: (() => void)[] = []

  constructor(rules: CellRules, inForce: InForce, listener: CellListener) {
    this.#rules = rules
    this.#inForce = inForce
    this.#listener = listener
    this.supervisor = new Supervisor(rules, {
      isOwn: (pid) => this.#pids.has(pid),
      ask: (launch, onRuling) => onRuling(listener.ruleOn(launch)),
    })
    this.#nsenter = inForce.files === 'mount namespace' ? NSENTER.find((file) => existsSync(file)) : undefined
    // A guest that cannot enter the namespace falls back on Landlock.
    this.supervisor.files = inForce.files && (this.#nsenter ? 'mount namespace' : 'Landlock')
  }

  /** What the shell with this pid has to put before the program's command line. */
  admit(pid: number, { cwd, env }: Program): string[] {
    const { network, thread } = this.#inForce
    if (!thread || descendsFrom(Number.parseInt(thread, 10), pid)) return []
    const nsenter = this.#nsenter
    const descriptors = (tryRead(() => readdirSync(`/proc/${pid}/fd`)) ?? []).map(Number)
    const entry: Entry = {
      writable: nsenter ? undefined : this.#rules.writable,
      supervisor: network === 'seccomp' ? this.#supervise(pid, env[AGENT_MARKER] as string) : undefined,
      descriptors: descriptors.filter((fd) => fd < FIRST_OF_SHELL),
    }
    // Node's variables are meant for the program, and not for the Node that comes before it.
    // One such as NODE_AUTH_TOKEN is not Node's, and must not stand in a command line.
    const ofNode = Object.keys(env).filter((name) => name.startsWith('NODE_') && !SECRET.test(name))
    return [
      ...(nsenter ? [nsenter, ...namespacesOf(thread), '--'] : []),
      // The working directory is looked up again inside. nsenter's own --wd would keep the one that can be written.
      ...['/usr/bin/env', '-C', cwd, ...ofNode.map((name) => `--unset=${name}`)],
      ...[process.execPath, ownProgram('./linux/enter-main', import.meta.url), JSON.stringify(entry)],
      ...ofNode.map((name) => `${name}=${env[name]}`),
    ]
  }

  /** Two turns of the event loop let each call and datagram that is already waiting be reported. */
  async flush(): Promise<void> {
    await setImmediate()
    await setImmediate()
  }

  close(): void {
    for (const close of this.#closers.splice(0)) close()
    this.supervisor.close()
  }

  /** Returns the name of the socket to which the guest sends its filter. */
  #supervise(pid: number, agent: string): string {
    const report = (report: Report): void => {
      if (report.type === 'exit') {
        this.supervisor.onExit(report.pid)
        this.#pids.delete(report.pid)
      }
      this.#listener.onReport(report)
    }
    const owner = { home: this.#rules.home, agent, report }
    const name = `troupe-${randomUUID()}`
    const onFilter = (listener: number): void => {
      this.#pids.add(pid)
      this.#closers.push(
        receiveCalls(listener, (call) => this.supervisor.decide(call, owner), { endsWithCallers: true }),
      )
    }
    this.#closers.push(receiveDescriptor(name, onFilter))
    return name
  }
}

function namespacesOf(thread: string): string[] {
  const user = `/proc/${thread}/ns/user`
  const isOurs = readlinkSync(user) === readlinkSync('/proc/self/ns/user')
  return [...(isOurs ? [] : [`--user=${user}`, '--preserve-credentials']), `--mount=/proc/${thread}/ns/mnt`]
}

function descendsFrom(ancestor: number, pid: number): boolean {
  const parent = procRow(pid)?.parent
  return parent === ancestor || (parent !== undefined && parent > 1 && descendsFrom(ancestor, parent))
}
