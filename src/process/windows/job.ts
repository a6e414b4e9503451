import { api, withProcess } from './api.ts'

const PROCESS_ID_LIST = 3
const EXTENDED_LIMITS = { kind: 9, size: 144, flagsAt: 16 }
const KILL_ON_CLOSE = 0x2000
const SET_QUOTA_AND_TERMINATE = 0x101
const MAX_PROCESSES = 4096

/**
 * A job object. All that a member starts is a member too, whatever becomes of its parent and its environment. Windows
 * ends every member when the job is closed, which also happens when the test's process is killed.
 */
export class Job {
  #handle = api().CreateJobObjectW(null, null)

  constructor() {
    const { kind, size, flagsAt } = EXTENDED_LIMITS
    const limits = Buffer.alloc(size)
    limits.writeUInt32LE(KILL_ON_CLOSE, flagsAt)
    if (!this.#handle || !api().SetInformationJobObject(this.#handle, kind, limits, size))
      throw new Error("Windows refused to create a job object, so this troupe's processes could outlive it.")
  }

  add(pid: number): void {
    withProcess(pid, SET_QUOTA_AND_TERMINATE, (member) => api().AssignProcessToJobObject(this.#handle, member))
  }

  members(): Set<number> {
    const list = Buffer.alloc(8 + 8 * MAX_PROCESSES)
    if (this.#handle) api().QueryInformationJobObject(this.#handle, PROCESS_ID_LIST, list, list.length, null)
    return new Set(Array.from({ length: list.readUInt32LE(4) }, (_, index) => list.readUInt32LE(8 + 8 * index)))
  }

  close(): void {
    if (this.#handle) api().CloseHandle(this.#handle)
    this.#handle = 0
  }
}
