import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { readManifest } from '../../base/manifest.ts'
import { decodeText } from '../../base/text.ts'
import { mirrorFolder } from '../kit/mirror.ts'

/** The files that we write, and what a Codex that runs in the home keeps there for itself. */
const NOT_SHARED = [
  ...['config.toml', 'hooks.json', 'auth.json', 'sessions', 'archived_sessions', 'log', 'shell_snapshots', 'memories'],
  /^\.?tmp$|\.(sqlite(-\w+)?|jsonl|lock)$|locks$/,
]

/** Gives an agent's own folder what has been installed in the home's `.codex`. Returns the two files to merge. */
export function shareHomeConfig(home: string, own: string): { config: Record<string, unknown>; hooks: object } {
  const from = join(home, '.codex')
  // Codex writes into these, so they are not linked whole.
  for (const folder of ['skills/.system', 'plugins/cache/troupe'])
    if (existsSync(join(from, folder.split('/')[0] as string))) mkdirSync(join(own, folder), { recursive: true })
  mirrorFolder(from, own, NOT_SHARED)
  const file = join(from, 'config.toml')
  try {
    const config = existsSync(file) ? parse(decodeText(readFileSync(file), 'It')) : {}
    return { config, hooks: readManifest(from, 'hooks.json').hooks ?? {} }
  } catch (cause) {
    throw new Error(`Could not read the config in ${from}: ${(cause as Error).message}`, { cause })
  }
}
