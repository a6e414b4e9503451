import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { dependsOn, exportedFile } from '../../base/manifest.ts'
import type { KnownHost } from '../../hosts/known-host.ts'
import { HOSTS } from '../../hosts/list.ts'
import type { Project } from './project.ts'

/** What the first test is about. `path` is absolute. */
export interface CodeUnderTest {
  kind: 'plugin' | 'server'
  path: string
}

export interface InitFlags {
  host?: string
  /** False for `--no-plugin`. */
  plugin?: string | false
  server?: string
}

const MCP_LIBRARIES = /^(@modelcontextprotocol\/(sdk|server)|fastmcp|mcp-framework|tmcp|xmcp)$/
const SCRIPT = /\.[cm]?[jt]s$/

/** The hosts that the project is a plugin of. */
export function hostsOf({ dir, manifest }: Project): KnownHost[] {
  return HOSTS.filter((host) => host.findPlugin?.(dir, manifest) !== undefined)
}

/** What the flags name, or else what the project is for this host. */
export function findCodeUnderTest(project: Project, host: KnownHost, flags: InitFlags): CodeUnderTest | undefined {
  if (flags.plugin === false) return undefined
  const plugin =
    flags.plugin ?? (flags.server === undefined ? host.findPlugin?.(project.dir, project.manifest) : undefined)
  const given = plugin ?? flags.server ?? findServer(project)
  if (given === undefined) return undefined
  const tested: CodeUnderTest = { kind: plugin === undefined ? 'server' : 'plugin', path: resolve(project.dir, given) }
  if (given === '' || !existsSync(tested.path))
    throw new Error(
      `The ${tested.kind} '${given}' is not there. Build it first, or name it with --${tested.kind} <path>.`,
    )
  if (tested.kind === 'server' && !SCRIPT.test(given))
    throw new Error(`The server '${given}' is no JavaScript or TypeScript file. Name one with --server <path>.`)
  return tested
}

function findServer({ dir, manifest }: Project): string | undefined {
  if (manifest.mcpName === undefined && !dependsOn(manifest, MCP_LIBRARIES)) return undefined
  const [bin] = typeof manifest.bin === 'string' ? [manifest.bin] : Object.values(manifest.bin ?? {})
  const declared = [bin, exportedFile(manifest, '.'), manifest.main].filter((path) => typeof path === 'string')
  const usual = ['index', 'server', 'src/index', 'src/server'].flatMap((name) => [
    `${name}.js`,
    `${name}.mjs`,
    `${name}.ts`,
  ])
  // `npm init` names an index.js whether or not there is one.
  const candidates = manifest.scripts?.build && declared.length > 0 ? declared : [...declared, ...usual]
  return candidates.find((path) => existsSync(resolve(dir, path))) ?? candidates[0]
}
