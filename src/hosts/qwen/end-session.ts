import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import type { OpenedSession } from '../acp/launch.ts'

/** The process watches these. It would see them go between two tests, and might not see them come back. */
const WATCHED = ['.qwen/settings.json', '.qwen/skills', '.agents/skills']

/** Its MCP servers on stdio are shared by all sessions, and run on. */
export async function endSession({ request, sessionId }: OpenedSession, { cwd }: AgentContext): Promise<void> {
  const watched = WATCHED.find((path) => existsSync(join(cwd, path)))
  if (watched) throw new Error(`It watches ${watched}, which is removed after each test.`)
  const answer = await request('qwen/control/session/close', { sessionId, onlyIfUnheld: true })
  if (!(answer as { closed: boolean }).closed) throw new Error('It still has work in the background.')
}
