// The test's end of its warden. One warden serves all the troupes of a process.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import type { Socket } from 'node:net'
import { ownProgram } from '../../base/own-file.ts'
import { describeExit } from '../../process/exit.ts'
import type { Methods, Notice, ProgramLaunch, Report, Ruling } from './protocol.ts'

// Node cannot enter a user namespace by itself, because it has threads from its start.
const UNSHARE = ['unshare', '--map-current-user', '--mount', '--propagation=slave', '--keep-caps']
const CAP_SYS_ADMIN = 21n

export interface CellListener {
  onReport(report: Report): void
  ruleOn(launch: ProgramLaunch): Ruling
  onWardenLost(error: Error): void
}

interface Pending {
  sockets: Socket[]
  resolve(result: never): void
  reject(error: Error): void
}

let current: Promise<WardenLink> | undefined

/** Starts the warden if it is not running. */
export function connectWarden(): Promise<WardenLink> {
  const node = [process.execPath, ownProgram('./warden/main', import.meta.url)]
  const { start } = WardenLink
  current ??= mayMountAlready() ? start(node) : start([...UNSHARE, ...node]).catch(() => start(node))
  return current
}

/** Ends the warden, if one is running. Call it only when it has no cell. */
export async function endWarden(): Promise<void> {
  const ending = current
  current = undefined
  await (await ending?.catch(() => undefined))?.end()
}

// As root, a user namespace would only take away the rights to other users' files.
function mayMountAlready(): boolean {
  const [, capabilities = '0'] = /^CapEff:\s*(\w+)/m.exec(readFileSync('/proc/self/status', 'latin1')) ?? []
  return process.getuid?.() === 0 && ((BigInt(`0x${capabilities}`) >> CAP_SYS_ADMIN) & 1n) === 1n
}

export class WardenLink {
  readonly #process: ChildProcess
  readonly #cells = new Map<number, CellListener>()
  readonly #pending = new Map<number, Pending>()
  #lastId = 0
  #holds = 0
  #lost?: Error

  static start([command, ...args]: string[]): Promise<WardenLink> {
    const { LD_LIBRARY_PATH } = process.env
    // Detached, so that it outlives a Ctrl-C: its processes cannot end properly without it.
    const child = spawn(command as string, args, {
      cwd: '/',
      detached: true,
      env: { PATH: '/usr/bin:/bin', LD_LIBRARY_PATH, NODE_V8_COVERAGE: '' },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    let stderr = ''
    child.stderr?.on('data', (text) => {
      stderr += text
    })
    return new Promise((resolve, reject) => {
      let link: WardenLink | undefined
      child.once('message', () => {
        link = new WardenLink(child)
        resolve(link)
      })
      child.on('error', reject).on('close', (code, signal) => {
        const cause = /^\w*Error.*/m.exec(stderr)?.[0] ?? stderr.trim()
        const error = new Error(`The warden ${describeExit({ code, signal })}${cause && ` (${cause})`}`)
        if (link) link.#onLost(error)
        else reject(error)
      })
    })
  }

  private constructor(child: ChildProcess) {
    this.#process = child
    child.on('message', (notice: Notice, socket) => this.#onNotice(notice, socket as Socket))
    child.unref()
    this.hold()()
  }

  /** Returns the number of the new cell. */
  addCell(listener: CellListener): number {
    this.#cells.set(++this.#lastId, listener)
    return this.#lastId
  }

  removeCell(cell: number): void {
    this.#cells.delete(cell)
  }

  /** `onReply` gets the sockets that came for the call, and runs before any report that follows the reply. */
  call<Name extends keyof Methods>(
    cell: number,
    method: Name,
    argument?: Parameters<Methods[Name]>[0],
    onReply?: (result: ReturnType<Methods[Name]>, sockets: Socket[]) => void,
  ): Promise<ReturnType<Methods[Name]>> {
    if (this.#lost) return Promise.reject(this.#lost)
    const id = ++this.#lastId
    const sockets: Socket[] = []
    return new Promise<ReturnType<Methods[Name]>>((resolve, reject) => {
      const settle = (result: never): void => {
        onReply?.(result, sockets)
        resolve(result)
      }
      this.#pending.set(id, { sockets, resolve: settle, reject })
      this.#process.send({ id, cell, method, argument }, () => {})
    }).finally(this.hold())
  }

  async end(): Promise<void> {
    if (this.#lost) return
    this.#lost = new Error('The warden has been ended.')
    const exited = once(this.#process, 'exit').finally(this.hold())
    this.#process.disconnect()
    await exited
  }

  /** Keeps this process alive, as a child of its own would, until the returned function is called. */
  hold(): () => void {
    const change = (by: number): void => {
      this.#holds += by
      for (const each of [this.#process, this.#process.channel, this.#process.stderr as Socket])
        each?.[this.#holds > 0 ? 'ref' : 'unref']()
    }
    change(1)
    return () => change(-1)
  }

  #onNotice(notice: Notice, socket: Socket): void {
    if (notice.type === 'stream') this.#pending.get(notice.id)?.sockets.push(socket.on('error', () => {}))
    if (notice.type === 'report') this.#cells.get(notice.cell)?.onReport(notice.report)
    if (notice.type === 'question') {
      const ruling = this.#cells.get(notice.cell)?.ruleOn(notice.launch) ?? 'refuse'
      this.call(notice.cell, 'decide', { question: notice.question, ruling }).catch(() => {})
    }
    if (notice.type !== 'reply') return
    const { error, result, id } = notice
    const pending = this.#pending.get(id)
    this.#pending.delete(id)
    if (error) {
      for (const unused of pending?.sockets ?? []) unused.destroy()
      pending?.reject(Object.assign(new Error(error.message), error))
    } else pending?.resolve(result as never)
  }

  #onLost({ message }: Error): void {
    if (this.#lost) return
    current = undefined
    this.#lost = new Error(`${message}. It confines this troupe's processes, which cannot go on without it.`)
    for (const { reject } of this.#pending.values()) reject(this.#lost)
    for (const cell of this.#cells.values()) cell.onWardenLost(this.#lost)
  }
}
