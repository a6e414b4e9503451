import { mkdir, realpath, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { isInside } from '../../sandbox/files.ts'
import { LONGEST_SOCKET_PATH } from '../../sandbox/location.ts'
import { configDir } from './log.ts'

/** Claude Code finds its peers in the `sessions` folder of its config folder, so the troupe's peers share that one. */
export async function joinPeers(context: AgentContext): Promise<Env> {
  const { home, name } = context
  const link = join(configDir(context), 'sessions')
  if (!isInside(home, link))
    throw new Error(
      `With \`peers\`, the config folder has to be in the scratch home, but \`env\` moves it to ${configDir(context)}.`,
    )
  // Claude Code would put a socket with a longer path into the system's temporary folder.
  if (Buffer.byteLength(join(home, 'tmp', 'cc-socks', '1234567.sock')) > LONGEST_SOCKET_PATH)
    throw new Error(
      `The path of the scratch home is too long for the sockets of \`peers\`. Set a shorter TMPDIR than that of ${home}.`,
    )

  // No agent's name starts with a dot.
  const shared = join(home, '.troupe', '.claude-peers')
  await mkdir(shared, { recursive: true, mode: 0o700 })
  await mkdir(configDir(context), { recursive: true })
  await symlink(shared, link, 'junction').catch(async (error) => {
    if (error.code !== 'EEXIST') throw error
    if ((await realpath(link)) !== shared) throw new Error(`\`peers\` has to share ${link}, but it exists already.`)
  })
  return { CLAUDE_CODE_SESSION_NAME: name }
}
