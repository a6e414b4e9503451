import { appendFile, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { execa } from 'execa'
import { buildEnv } from '../../sandbox/env.ts'
import type { AgentContext } from '../host.ts'

const SETTINGS = '[user]\nname = agent-troupe\nemail = troupe@example.invalid\n[maintenance]\nauto = false\n'

/** Agents may share a working directory. */
const underWay = new Map<string, Promise<void>>()

/** Makes the working directory a repository with its files in one commit, unless the test has made one. */
export function commitProject(context: AgentContext): Promise<void> {
  const { cwd } = context
  const done = underWay.get(cwd) ?? commit(context).finally(() => underWay.delete(cwd))
  underWay.set(cwd, done)
  return done
}

async function commit({ home, name, cwd }: AgentContext): Promise<void> {
  // The sandbox marks a working directory that is in no repository with an empty `.git`.
  const entries = await readdir(join(cwd, '.git')).catch(() => undefined)
  if (entries?.length !== 0) return
  const git = execa({ cwd, env: buildEnv(home, name), extendEnv: false, stdin: 'ignore' })
  try {
    await git('git', ['init', '--quiet', '--template=', '--initial-branch=main'])
    await appendFile(join(cwd, '.git', 'config'), SETTINGS)
    await git('git', ['add', '--all'])
    await git('git', ['commit', '--quiet', '--allow-empty', '--message=Add the files of the test'])
  } catch (cause) {
    throw new Error(`Could not make a git project for opencode. It takes git 2.28 or later.\n${cause}`, { cause })
  }
}
