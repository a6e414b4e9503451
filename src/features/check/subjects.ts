import { basename, join, relative } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import { type Declared, type DeclaredPart, type Fault, readFolder, readPlugin, readSkills } from '../../hosts/folder.ts'
import type { KnownHost } from '../../hosts/known-host.ts'
import { HOSTS } from '../../hosts/list.ts'
import { findServer, SCRIPT, serverName } from './find-server.ts'

/** One plugin, folder of skills or MCP server, to be checked on one host. */
export interface Subject {
  host: KnownHost
  name: string
  /** Its folder. */
  path: string
  /** The host's option that takes it. */
  option: 'plugins' | 'skills' | 'mcpServers'
  /** What goes into that option, from `path`. */
  entry: string
  /** The marketplace that lists it, and what that says of it. */
  listing?: { name: string; file: string; fields: Record<string, unknown> }
}

export interface Part extends Omit<DeclaredPart, 'kind'> {
  kind: DeclaredPart['kind'] | 'code'
}

export function findSubjects(dir: string, hosts?: readonly KnownHost[]): { subjects: Subject[]; faults: Fault[] } {
  const { shipped, faults } = readFolder(dir, hosts)
  const subjects = shipped.map(({ host, name = basename(dir), path, option, entry, marketplace }): Subject => {
    const entries = marketplace?.plugins.filter((each) => each.path === path) ?? []
    const { fields } = entries.find((each) => each.name === name) ?? entries[0] ?? {}
    const listing = marketplace && { name: marketplace.name, file: marketplace.file, fields: fields ?? {} }
    // A repository may hold further copies of its skills, in the plugins for other hosts.
    const hasUsualFolder = option === 'skills' && readSkills(join(path, 'skills')).parts.length > 0
    return { host, name, path, option, entry: hasUsualFolder ? 'skills' : relative(path, entry), listing }
  })
  if (faults.length > 0 || subjects.some(({ option }) => option === 'plugins')) return { subjects, faults }
  const manifest = readManifest(dir)
  const entry = findServer(dir, manifest)
  if (entry === undefined || !SCRIPT.test(entry)) return { subjects, faults }
  const name = serverName(String(manifest.name ?? dir))
  const servers = (hosts ?? HOSTS).map((host): Subject => ({ host, name, path: dir, option: 'mcpServers', entry }))
  return { subjects: [...subjects, ...servers], faults }
}

/** Whether the host imports it as a module, or runs it as a program. Such a thing reaches its users through npm. */
export function isPackage({ host, option }: Subject): boolean {
  if (option !== 'plugins') return option === 'mcpServers'
  return host.layout?.manifests.every((name) => name === 'package.json') ?? true
}

/** What the subject declares, if its folder is at `root`. */
export function readSubject(subject: Subject, root: string): Omit<Declared, 'parts'> & { parts: Part[] } {
  const { host, name, option, entry, listing } = subject
  if (option === 'skills') return readSkills(join(root, entry))
  const own = { name, pathName: name, file: join(root, entry || 'package.json'), fields: {} }
  if (option === 'mcpServers') return { path: root, parts: [{ ...own, kind: 'mcpServers' }], faults: [] }
  const declared = readPlugin(root, host.layout ?? { manifests: [] }, listing?.fields)
  return isPackage(subject) ? { ...declared, parts: [{ ...own, kind: 'code' }, ...declared.parts] } : declared
}

/** The options with which an agent runs those parts that the host otherwise runs only as a worker, if there are any. */
export function slowerMode({ asWorker }: KnownHost, parts: readonly Part[]): object | undefined {
  return parts.some((part) => asWorker?.isNeededFor(part)) ? asWorker?.agentOptions : undefined
}

export function hostOptions({ name, option, entry }: Subject, root: string): object {
  const path = join(root, entry)
  return { [option]: option === 'mcpServers' ? { [name]: { command: 'node', args: [path] } } : [path] }
}
