import { realpathSync, statSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { checkSubjects } from '../features/check/index.ts'
import { hasFaults, type Report } from '../features/check/report.ts'
import { findSubjects, type Subject } from '../features/check/subjects.ts'
import { install } from '../hosts/install/install.ts'
import { withRunRelease } from '../hosts/install/program.ts'
import type { KnownHost } from '../hosts/known-host.ts'
import { findHosts } from '../hosts/list.ts'
import { formatReport } from './check-report.ts'

export interface CheckFlags {
  host?: string[]
  env?: Record<string, string>
  json?: boolean
}

/** Resolves with the exit code. It rejects if the folder, or one of its hosts, could not be checked. */
export async function check(folder: string, { host, env, json }: CheckFlags): Promise<number> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${resolve(folder)} is no folder. Name the folder of a plugin: troupe check <folder>`)
  const dir = realpathSync(folder)
  const { subjects, faults } = findSubjects(dir, host && findHosts(host))
  if (subjects.length + faults.length === 0) throw new Error(nothingFound(dir, host))
  const report: Report = {
    results: await checkSubjects(dir, subjects, { prepare: installUnlessNamed, onStart, env }),
    faults: faults.map(({ file, text }) => ({ file: relative(dir, file), text })),
  }
  console.log(json ? JSON.stringify(report, undefined, 2) : formatReport(report))
  if (hasFaults(report)) return 1

  const unchecked = (host ?? []).filter((name) => !subjects.some((each) => findHosts([name]).includes(each.host)))
  if (unchecked.length > 0) throw new Error(nothingFound(dir, unchecked))
  const broken = new Set(report.results.flatMap(({ host, error }) => (error ? host : [])))
  if (broken.size > 0) throw new Error(`Nothing was checked on ${[...broken].join(' and ')}. Run: troupe doctor`)
  return 0
}

async function installUnlessNamed({ program }: KnownHost): Promise<void> {
  if (process.env[program.variable]) return
  await install(withRunRelease(program), (line) => line.includes('already installed') || console.error(line))
}

function onStart({ name, host }: Subject): void {
  console.error(`Checking ${name.replace(/\p{Cc}/gu, '?')} on ${host.program.name}`)
}

function nothingFound(dir: string, hosts?: readonly string[]): string {
  const where = hosts ? ` for ${hosts.join(' or ')}` : ''
  return `${dir} has no plugin, marketplace, skill or MCP server${where}. Name the folder that has the manifest.`
}
