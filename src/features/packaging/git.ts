import { existsSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { arrayOf, checkOptions } from '../../base/options.ts'
import { isInside } from '../../sandbox/files.ts'
import { type PackagingJob, runPackagingJob } from './job.ts'

const AUTHOR = ['-c', 'user.name=agent-troupe', '-c', 'user.email=troupe@example.invalid']
const LIST = ['-c', 'safe.directory=*', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']

/**
 * Commits a plugin's working tree to a new repository in the scratch home, and resolves with its `git+file:` URL.
 * As in a push, files that git ignores are left out, unless `include` names them.
 *
 * @example
 * const host = dsh({ plugins: [await gitRepository(troupe, '.', { include: ['lib'] })] })
 */
export async function gitRepository(
  troupe: { home: string },
  folder: string | URL,
  options: { include?: readonly string[] } = {},
): Promise<string> {
  checkOptions('gitRepository()', options, { include: arrayOf('paths', (item) => typeof item === 'string') })
  return runPackagingJob('gitRepository', troupe, folder, (job) => commit(job, options.include ?? []))
}

async function commit({ source, target, signal, run }: PackagingJob, include: readonly string[]): Promise<string> {
  const missing = include.find((path) => !isInside(source, path) || !existsSync(join(source, path)))
  if (missing !== undefined) throw new Error(`gitRepository(): '${missing}' is not in ${source}. Build it first.`)

  await run(target, 'git', 'init', '--quiet', '--initial-branch=main')
  const list = async (...args: string[]): Promise<string[]> => (await run(source, 'git', ...args)).split('\0')
  const tracked = await list(...LIST).catch((): string[] => [])
  const listed = tracked.includes('package.json')
    ? tracked
    : // The folder is in no repository, or in one that ignores it, so only its own .gitignore files count.
      await list('--git-dir', join(target, '.git'), '--work-tree', '.', ...LIST, '--exclude=node_modules')
  const kept = listed.filter((path) => path !== '' && existsSync(join(source, path)))
  const filter = (path: string): boolean => {
    signal?.throwIfAborted()
    // A copied .git would point the commit at a repository of the author's.
    return basename(path) !== '.git'
  }
  for (const path of [...kept, ...include]) {
    await cp(join(source, path), join(target, path), { recursive: true, verbatimSymlinks: true, filter })
  }
  await run(target, 'git', 'add', '--force', '.')
  await run(target, 'git', ...AUTHOR, 'commit', '--quiet', '--message', 'Snapshot')
  return `git+${pathToFileURL(target)}`
}
