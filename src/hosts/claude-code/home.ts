import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { writeAtomically } from '../../base/files.ts'
import { readManifest } from '../../base/manifest.ts'
import type { AgentContext } from '../../core/host.ts'
import { isInside } from '../../sandbox/files.ts'
import { mirrorFolder } from '../kit/mirror.ts'
import { configDir } from './log.ts'

/** What a Claude Code that runs in the home keeps there for itself. */
const STATE = [
  ...['projects', 'sessions', 'session-env', 'shell-snapshots', 'file-history', 'history.jsonl', 'backups'],
  ...['debug', 'todos', 'tasks', 'teams', 'plans'],
]

/** Gives an agent what has been installed in the home's `.claude`, and the MCP servers of its `.claude.json`. */
export function shareHomeConfig(context: AgentContext): void {
  const own = configDir(context)
  if (!isInside(context.dir, own)) return
  mirrorFolder(join(context.home, '.claude'), own, STATE)
  if (!existsSync(join(context.home, '.claude.json'))) return
  const { mcpServers, projects } = readManifest(context.home, '.claude.json')
  const state = readManifest(own, '.claude.json')
  writeAtomically(join(own, '.claude.json'), JSON.stringify({ ...state, mcpServers, projects }))
}
