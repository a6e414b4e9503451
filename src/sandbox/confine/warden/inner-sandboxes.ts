// bubblewrap needs user namespaces. Where there are none, a script stands in for it: the script creates
// INNER_SANDBOX_REQUEST, and the warden then enforces the script's arguments on the script and its descendants.
import { readFileSync } from 'node:fs'
import { sendSignal } from '../../../process/signal.ts'
import { trySyscall } from '../linux/syscall.ts'
import { isBelow } from './paths.ts'

export interface InnerSandbox {
  isWritable(path: string): boolean
  hasNetwork: boolean
}

export class InnerSandboxes {
  readonly #byScript = new Map<number, InnerSandbox>()

  get isEmpty(): boolean {
    return this.#byScript.size === 0
  }

  add(script: number): void {
    const all = readFileSync(`/proc/${script}/cmdline`, 'utf8').split('\0')
    const args = all.slice(0, all.indexOf('--'))
    const mounts = args.flatMap((flag, index) => {
      const isBind = /^--(ro-|dev-)?bind(-try|-data|-fd)?$/.test(flag)
      if (!isBind && flag !== '--remount-ro') return []
      return { path: args[index + (isBind ? 2 : 1)] as string, isWritable: !flag.includes('ro') }
    })
    this.#byScript.set(script, {
      isWritable: (path) => mounts.findLast((mount) => isBelow([mount.path], path))?.isWritable ?? false,
      hasNetwork: !args.includes('--unshare-net'),
    })
  }

  /** `lineage` has a process and its ancestors. Its group tells the sandbox of an orphan. */
  of(lineage: readonly number[]): InnerSandbox | undefined {
    const group = trySyscall('getpgid', lineage[0] ?? -1)
    return this.#byScript.get([...lineage, group].find((pid) => this.#byScript.has(pid)) ?? 0)
  }

  /** As under bubblewrap, what a command has left running ends with it. */
  onExit(pid: number): void {
    if (this.#byScript.delete(pid)) sendSignal(-pid, 'SIGKILL')
  }
}
