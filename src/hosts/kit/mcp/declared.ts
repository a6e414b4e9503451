// A host tells a server nothing of the name under which it was declared, so this finds it again in the files.
import { existsSync } from 'node:fs'
import { basename, dirname, join, parse, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { couldExpandTo } from '../../../base/expansion.ts'
import { type Manifest, readManifest } from '../../../base/manifest.ts'
import { pathText } from '../../../base/url.ts'
import { isRecord } from '../../../base/values.ts'
import { vitestTestFile } from '../../../base/vitest-internals.ts'
import type { ServerStart } from './protocol.ts'

/** A server that a plugin, or the host's own config, declares. */
export interface DeclaredServer {
  name: string
  /** What stands for it in the host's names for its tools, if that is not `name`. */
  alias?: string
  entry: Manifest
  /** The name and the folder of its plugin. */
  plugin?: { name: string; folder: string }
  /** The JSON file that has it, and that file's content, of which `entry` is a part. */
  source?: { file: string; content: Manifest }
}

/** The servers in an object such as that under `mcpServers`. */
export function serversOf(entries: unknown): DeclaredServer[] {
  return Object.entries(isRecord(entries) ? entries : {}).flatMap(([name, entry]) =>
    isRecord(entry) ? { name, entry } : [],
  )
}

/** The servers under a JSON file's `mcpServers`. With `mayBeBare`, the file can also be that object itself. */
export function serversIn(file: string, mayBeBare = false): DeclaredServer[] {
  const content = readJson(file)
  return serversOf(content.mcpServers ?? (mayBeBare && content)).map((server) => ({
    ...server,
    source: { file, content },
  }))
}

/** `manifests` are the paths from the plugin's folder at which its host looks for one. */
export function pluginServers(folder: string, manifests: readonly string[]): DeclaredServer[] {
  const file = manifests.map((each) => join(folder, each)).find((each) => existsSync(each)) ?? folder
  const content = readJson(file)
  const plugin = { name: String(content.name ?? basename(folder)), folder }
  return [...new Set([content.mcpServers, './.mcp.json'].flat())]
    .flatMap((each) =>
      typeof each === 'string'
        ? serversIn(resolve(folder, each), true)
        : serversOf(each).map((server) => ({ ...server, source: { file, content } })),
    )
    .map((server) => ({ ...server, plugin }))
}

/** Those of the option `plugins` that are folders already. `mcpTool()` needs them before there is an agent. */
export function pluginFolders(plugins: readonly unknown[] = []): string[] {
  const bases = [dirname(vitestTestFile() ?? '.'), '.']
  return plugins.flatMap((each) => {
    const path = pathText(((each as { path?: string }).path ?? each) as string)
    const candidates = path.startsWith('file:') ? [fileURLToPath(path)] : bases.map((base) => resolve(base, path))
    return candidates.find((candidate) => existsSync(candidate)) ?? []
  })
}

/** Which server a host has started. One that nothing declares is named after its script. */
export function identify(declared: readonly DeclaredServer[], { commandLine, env }: ServerStart): DeclaredServer {
  const fits = (written: unknown, found = ''): boolean => couldExpandTo(String(written), found)
  const fitting = declared.filter(({ entry }) => {
    const words = [entry.command, entry.args ?? []].flat()
    return words.length === commandLine.length && words.every((word, at) => fits(word, commandLine[at]))
  })
  // Two servers may differ only in their plugin's folder, or in their variables.
  const score = ({ entry, plugin }: DeclaredServer): number =>
    Number(commandLine.some((word) => plugin && word.includes(join(plugin.folder, '/')))) +
    Object.entries(entry.env ?? {}).reduce((sum, [name, value]) => sum + (fits(value, env[name]) ? 1 : -1), 0)
  const script = commandLine.slice(1).find((word) => !word.startsWith('-')) ?? commandLine[0] ?? ''
  return fitting.toSorted((one, other) => score(other) - score(one))[0] ?? { name: parse(script).name, entry: {} }
}

// The host reports a file that it cannot read.
function readJson(file: string): Manifest {
  try {
    return readManifest(dirname(file), basename(file))
  } catch {
    return {}
  }
}
