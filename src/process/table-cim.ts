import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { ProcessRow } from './row.ts'

// The query writes straight to the console, because PowerShell's own output wraps long lines.
const QUERY =
  '[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false); ' +
  'Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object { [Console]::WriteLine((' +
  '$_.ProcessId, $_.ParentProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds(), ' +
  '($_.KernelModeTime + $_.UserModeTime), ' +
  "($_.CommandLine -replace '\\s', ' ')) -join ' ') }"

/**
 * Reads the process table on Windows. It does not show environments, but a process keeps its parent's pid after
 * the parent has gone.
 */
export async function readCim(): Promise<ProcessRow[]> {
  const shell = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/WindowsPowerShell/v1.0/powershell.exe')
  const args = ['-NoProfile', '-NonInteractive', '-Command', QUERY]
  const options = { maxBuffer: Number.POSITIVE_INFINITY, windowsHide: true }
  return parseCim((await promisify(execFile)(shell, args, options)).stdout)
}

let latestCpuTimes = new Map<string, string | undefined>()

export function parseCim(output: string): ProcessRow[] {
  const lines = [...output.matchAll(/^(\d+) (\d+) (\d+) (\d+) ?(.*?)\r?$/gm)]
  const earlierCpuTimes = latestCpuTimes
  latestCpuTimes = new Map(lines.map(([, pid, , start, cpuTime]) => [`${pid} ${start}`, cpuTime]))
  return lines.map(([, pid, parent, start, cpuTime, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(pid),
    start: Number(start),
    daemon: false,
    command: () => command ?? '',
    environment: () => [],
    cwd: async () => undefined,
    openFile: async () => undefined,
    // The table has no state, so a process counts as computing if it has used CPU time since the scan before.
    isComputing: () => cpuTime !== earlierCpuTimes.get(`${pid} ${start}`),
    isFrozen: false,
  }))
}
