// A thread of the warden. Linux confines each thread by itself, so this one takes on the rules of one cell, and then
// starts that cell's programs, which inherit them.
import { readlinkSync } from 'node:fs'
import { parentPort } from 'node:worker_threads'
import { forbidNewPrivileges, installFilter } from '../linux/filter.ts'
import { restrictWrites } from '../linux/landlock.ts'
import { enterMountView, type MountView } from '../linux/mounts.ts'
import { type Program, spawnProgram } from '../linux/spawn.ts'
import type { CellRules, InForce } from '../protocol.ts'

let view: MountView | undefined

const methods = {
  /** Returns the filter's descriptor, or why there is none. */
  filter(): { listener?: number; obstacle?: NodeJS.ErrnoException['code'] } {
    try {
      return { listener: installFilter() }
    } catch (error) {
      return { obstacle: (error as NodeJS.ErrnoException).code }
    }
  },
  confine({ writable, standIns, mayMount }: CellRules): InForce {
    const obstacles: string[] = []
    const thread = readlinkSync('/proc/thread-self')
    const works = (mechanism: string, apply: () => unknown): boolean => {
      try {
        apply()
        return true
      } catch (error) {
        obstacles.push(`${mechanism}: ${(error as Error).message}`)
        return false
      }
    }
    const mount = (): void => {
      view = enterMountView(writable, standIns)
    }
    if (mayMount && works('mount namespace', mount)) return { files: 'mount namespace', thread, obstacles }
    return works('Landlock', () => restrictWrites(writable)) ? { files: 'Landlock', thread, obstacles } : { obstacles }
  },
  show(names: readonly string[]): void {
    for (const name of names) view?.show(name)
  },
  spawn: ({ program, stdio }: { program: Program; stdio: readonly number[] | string }): number =>
    spawnProgram(program, stdio),
  leave(): void {
    view?.leave()
    view = undefined
  },
}

export type ThreadMethods = typeof methods

forbidNewPrivileges()
parentPort?.on('message', ({ method, argument }: { method: keyof ThreadMethods; argument: never }) => {
  try {
    parentPort?.postMessage({ result: methods[method](argument) })
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException
    parentPort?.postMessage({ error: { message, code } })
  }
})
