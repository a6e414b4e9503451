// Which of a folder's files its users get.
import { existsSync, globSync } from 'node:fs'
import { delimiter, dirname, join, relative, sep } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import type { Troupe } from '../../core/types.ts'
import { createTroupe } from '../open-troupe.ts'

const LIST = ['-c', 'safe.directory=*', '-c', 'core.fsmonitor=', 'ls-files', '-z', '-co', '--exclude-standard']
const LISTING_MS = 120_000

export class Delivery {
  readonly dir: string
  /** From `dir`. */
  readonly files: readonly string[]
  /** Why users do not get any other file. It follows "because". */
  readonly rule: string
  readonly #paths = new Set<string>()

  constructor(dir: string, files: readonly string[], rule: string) {
    this.dir = dir
    // Git also lists a file that has been deleted since the last commit.
    this.files = files.filter((file) => file !== '' && existsSync(join(dir, file)))
    this.rule = rule
    for (const file of this.files)
      for (let path = join(dir, file); !this.#paths.has(path); path = dirname(path)) this.#paths.add(path)
  }

  /** Whether this file or folder is there for its author, and not for users. */
  leavesOut(path: string): boolean {
    if (this.#paths.has(path) || !existsSync(path) || path.slice(this.dir.length).includes('node_modules')) return false
    // Git lists a submodule or a link, and nothing inside it.
    const inFolder = relative(this.dir, path)
    return !this.files.some((file) => inFolder.startsWith(join(file, sep)))
  }

  explain(path: string): string {
    return `Users do not get ${path}, because ${this.rule}.`
  }
}

/** What `npm publish` would send of a package, and otherwise what `git add .` and a push would. */
export async function findDelivery(dir: string, isPackage: boolean): Promise<Delivery> {
  const { name, version, private: isPrivate } = isPackage ? readManifest(dir) : ({} as Record<string, unknown>)
  // An installed package already is what its users get.
  if (dir.split(sep).includes('node_modules')) return new Delivery(dir, listAll(dir), 'it is no file')
  await using troupe = await createTroupe({ timeout: LISTING_MS })
  if (name && version && !isPrivate)
    return new Delivery(dir, await listPacked(troupe, dir), '`npm pack` leaves it out. See "files" in package.json')
  return new Delivery(dir, await listUnignored(troupe, dir), 'git ignores it')
}

function listAll(dir: string): string[] {
  return globSync('{*,.*}', { cwd: dir }).filter((name) => name !== 'node_modules' && name !== '.git')
}

async function listPacked(troupe: Troupe, dir: string): Promise<string[]> {
  const flags = ['--dry-run', '--json', '--ignore-scripts', '--foreground-scripts=false', '--offline', '--force']
  const { code, stdout, stderr } = await troupe.run('npm', ['pack', ...flags, dir], { env: toolEnv() })
  if (code !== 0) throw new Error(`\`npm pack --dry-run\` failed in ${dir}:\n${stderr}`)
  const [{ files }] = Object.values(JSON.parse(stdout)) as [{ files: { path: string }[] }]
  return files.map(({ path }) => path)
}

async function listUnignored(troupe: Troupe, dir: string): Promise<string[]> {
  const git = async (...args: string[]): Promise<string> =>
    (await troupe.run('git', args, { env: toolEnv() })).stdout.trimEnd()
  let listed = await git('-C', dir, ...LIST, '--exclude=node_modules')
  if (listed === '') {
    // The folder is in no repository, or in one that ignores it, so only its own .gitignore files count.
    const empty = join(troupe.home, 'empty.git')
    await git('init', '--quiet', '--bare', empty)
    listed = await git('-C', dir, '--git-dir', empty, '--work-tree', '.', ...LIST, '--exclude=node_modules')
  }
  if (listed === '') throw new Error(`git lists no file in ${dir}, so its users would get none.`)
  return listed.split('\0').map((file) => file.replace(/\/$/, ''))
}

function toolEnv(): Record<string, string | undefined> {
  return { PATH: [dirname(process.execPath), process.env.PATH].join(delimiter), GIT_CEILING_DIRECTORIES: undefined }
}
