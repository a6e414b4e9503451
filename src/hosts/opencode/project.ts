import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { appendFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import { isInTestRepository } from '../../sandbox/boundary.ts'
import { lastLines, runInHome } from '../../sandbox/run.ts'

const SETTINGS = '[user]\nname = agent-troupe\nemail = troupe@example.invalid\n[maintenance]\nauto = false\n'

/** By home. Agents take turns, because their working directories may be the same or lie inside each other. */
const queues = new Map<string, Promise<void>>()

/** Makes the working directory a repository with its files in one commit, unless the test has made one. */
export function commitProject(context: AgentContext): Promise<void> {
  const { home } = context
  const done: Promise<void> = Promise.allSettled([queues.get(home)])
    .then(() => commit(context))
    .finally(() => queues.get(home) === done && queues.delete(home))
  queues.set(home, done)
  return done
}

async function commit({ home, name, cwd }: AgentContext): Promise<void> {
  if (isInTestRepository(home, cwd)) return
  const git = async (...args: string[]): Promise<void> => {
    const { failed, output } = await runInHome('git', args, { home, name, cwd })
    if (failed) throw new Error(`\`git ${args[0]}\` failed: ${lastLines(output)}`)
  }
  try {
    await git('init', '--quiet', '--template=', '--initial-branch=main')
    await appendFile(join(cwd, '.git', 'config'), SETTINGS)
    await git('add', '--all')
    await git('commit', '--quiet', '--allow-empty', '--message=Add the files of the test')
  } catch (cause) {
    throw new Error(`Could not make a git project for opencode. It takes git 2.28 or later.\n${cause}`, { cause })
  }
}

/**
 * opencode names a project after its first commit, notes that in `.git`, and lists only that project's sessions. A kept
 * server stays with the name that it has read. The function that this returns makes the next test's repository, and
 * gives it that name, so that a restarted server finds the session.
 */
export function rememberProject(context: AgentContext): () => Promise<void> {
  const file = join(context.cwd, '.git', 'opencode')
  const id = existsSync(file) ? readFileSync(file) : undefined
  return async () => {
    await commitProject(context)
    if (id && statSync(dirname(file), { throwIfNoEntry: false })?.isDirectory()) writeFileSync(file, id)
  }
}
