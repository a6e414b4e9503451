import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { findServer, SCRIPT } from '../../features/check/find-server.ts'
import { findSubjects } from '../../features/check/subjects.ts'
import type { KnownHost } from '../../hosts/known-host.ts'
import { HOSTS } from '../../hosts/list.ts'
import type { Project } from './project.ts'

/** What the first test is about. `path` is absolute. */
export interface CodeUnderTest {
  kind: 'plugin' | 'server' | 'skills'
  path: string
}

export interface InitFlags {
  host?: string
  /** False for `--no-plugin`. */
  plugin?: string | false
  server?: string
  /** Whether to add our Agent Skill. Default: ask. */
  skill?: boolean
}

/** The hosts that the project is a plugin of. */
export function hostsOf({ dir, manifest }: Project): KnownHost[] {
  return HOSTS.filter((host) => host.findPlugin?.(dir, manifest) !== undefined)
}

/** What the flags name, or else what the project is for this host. */
export function findCodeUnderTest(project: Project, host: KnownHost, flags: InitFlags): CodeUnderTest | undefined {
  if (flags.plugin === false) return undefined
  const plugin =
    flags.plugin ?? (flags.server === undefined ? host.findPlugin?.(project.dir, project.manifest) : undefined)
  const given = plugin ?? flags.server ?? findServer(project.dir, project.manifest)
  if (given === undefined) return findWithoutManifest(project, host)
  const tested: CodeUnderTest = { kind: plugin === undefined ? 'server' : 'plugin', path: resolve(project.dir, given) }
  if (given === '' || !existsSync(tested.path))
    throw new Error(
      `The ${tested.kind} '${given}' is not there. Build it first, or name it with --${tested.kind} <path>.`,
    )
  if (tested.kind === 'server' && !SCRIPT.test(given))
    throw new Error(`The server '${given}' is no JavaScript or TypeScript file. Name one with --server <path>.`)
  return tested
}

/** On another host than its own, the test of a plugin passes having loaded at most its skills or its server. */
export function describeUntestedPlugin(project: Project, tested?: CodeUnderTest): string | undefined {
  const names = hostsOf(project).map(({ program }) => program.name)
  if (names.length === 0 || tested?.kind === 'plugin') return undefined
  const covered = tested ? `only its ${tested.kind}` : 'none of it'
  const hosts = names.length > 1 ? `<${names.join('|')}>` : names[0]
  return `This is a plugin of ${names.join(' and ')}, and the test loads ${covered}. To test it as a plugin, run: troupe init --host ${hosts}`
}

/** A plugin that a marketplace lists or that needs no manifest, or else a folder of skills. */
function findWithoutManifest({ dir }: Project, host: KnownHost): CodeUnderTest | undefined {
  const [found, ...others] = findSubjects(dir, [host]).subjects
  if (others.length > 0) throw new Error('This folder has several plugins. Name one with --plugin <path>.')
  return found && { kind: found.option === 'skills' ? 'skills' : 'plugin', path: resolve(found.path, found.entry) }
}
