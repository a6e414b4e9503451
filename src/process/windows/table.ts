import type { ProcessRow } from '../row.ts'
import { api, withProcess } from './api.ts'

const SYSTEM_PROCESSES = 5
const BUFFER_TOO_SMALL = 0xc0000004 | 0
const QUERY_AND_READ = 0x410
const MS_FROM_1601_TO_1970 = 11_644_473_600_000
/** Ready, running and about to run. */
const COMPUTING_STATES = [1, 2, 3]

// Offsets in SYSTEM_PROCESS_INFORMATION, in SYSTEM_THREAD_INFORMATION, and in a process's own memory.
const PROCESS = {
  threadCount: 4,
  created: 0x20,
  userTime: 0x28,
  kernelTime: 0x30,
  pid: 0x50,
  parent: 0x58,
  size: 0x100,
}
const THREAD = { state: 0x44, size: 0x50 }
const MEMORY = { peb: 8, parameters: 0x20, commandLine: 0x70, environment: 0x80, environmentSize: 0x3f0 }

let latestCpuTimes = new Map<string, bigint>()

/** Reads the process table on Windows. A process keeps its parent's pid after the parent has gone. */
export async function readWindowsTable(): Promise<ProcessRow[]> {
  const earlierCpuTimes = latestCpuTimes
  latestCpuTimes = new Map()
  return listProcesses().flatMap((entry): ProcessRow | [] => {
    const pid = entry.readUInt32LE(PROCESS.pid)
    const start = Number(entry.readBigUInt64LE(PROCESS.created) / 10_000n) - MS_FROM_1601_TO_1970
    const states = Array.from({ length: entry.readUInt32LE(PROCESS.threadCount) }, (_, index) =>
      entry.readUInt32LE(PROCESS.size + index * THREAD.size + THREAD.state),
    )
    // A process that has ended stays in the list while somebody has a handle to it.
    if (states.length === 0) return []
    const cpuTime = entry.readBigUInt64LE(PROCESS.userTime) + entry.readBigUInt64LE(PROCESS.kernelTime)
    latestCpuTimes.set(`${pid} ${start}`, cpuTime)
    const hasComputed = cpuTime !== earlierCpuTimes.get(`${pid} ${start}`)
    return {
      pid,
      parent: entry.readUInt32LE(PROCESS.parent),
      group: pid,
      start,
      daemon: false,
      command: () =>
        readParameter(pid, (all) => [
          all.readBigUInt64LE(MEMORY.commandLine + 8),
          all.readUInt16LE(MEMORY.commandLine),
        ]),
      environment: () =>
        readParameter(pid, (all) => [
          all.readBigUInt64LE(MEMORY.environment),
          all.readUInt32LE(MEMORY.environmentSize),
        ]).split('\0'),
      cwd: async () => undefined,
      openFile: async () => undefined,
      isComputing: () => hasComputed || states.some((state) => COMPUTING_STATES.includes(state)),
      isFrozen: false,
    }
  })
}

function listProcesses(size = 512 * 1024): Buffer[] {
  const list = Buffer.alloc(size)
  const status = api().NtQuerySystemInformation(SYSTEM_PROCESSES, list, size, null)
  if (status === BUFFER_TOO_SMALL) return listProcesses(2 * size)
  if (status < 0) throw new Error(`NtQuerySystemInformation failed with 0x${(status >>> 0).toString(16)}.`)
  const entries = [list]
  for (const entry of entries) if (entry.readUInt32LE(0) > 0) entries.push(entry.subarray(entry.readUInt32LE(0)))
  return entries
}

/** A text that the process keeps among its start-up parameters. It is empty if the process cannot be read. */
function readParameter(pid: number, locate: (parameters: Buffer) => [address: bigint, size: number]): string {
  const text = withProcess(pid, QUERY_AND_READ, (handle) => {
    // A read that fails leaves zeros, which lead to an empty text.
    const read = (address: bigint, size: number): Buffer => {
      const bytes = Buffer.alloc(size)
      api().ReadProcessMemory(handle, address, bytes, size, null)
      return bytes
    }
    const basics = Buffer.alloc(48)
    api().NtQueryInformationProcess(handle, 0, basics, basics.length, null)
    const peb = read(basics.readBigUInt64LE(MEMORY.peb), MEMORY.parameters + 8)
    const parameters = read(peb.readBigUInt64LE(MEMORY.parameters), MEMORY.environmentSize + 8)
    return read(...locate(parameters)).toString('utf16le')
  })
  return text ?? ''
}
