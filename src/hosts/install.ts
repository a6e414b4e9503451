import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { copyFile, mkdir, readdir, rename, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { execa } from 'execa'
import { removeTree } from '../process/remove.ts'
import { takeSlot } from '../process/slots.ts'
import { installDir, type Program, pinnedVersion, pinsDir } from './program.ts'

const PNPM = 'pnpm@12.30.1'
const PINS = { 'manifest.json': 'package.json', 'settings.yaml': 'pnpm-workspace.yaml', 'lock.yaml': 'pnpm-lock.yaml' }
const ABANDONED_MS = 60 * 60 * 1000

/** Puts the pinned version of a program into the cache, unless it is there. Resolves with its folder. */
export async function install(program: Program, progress: (line: string) => void): Promise<string> {
  const dir = installDir(program)
  const title = `${program.name} ${pinnedVersion(program)}`
  const isThere = (at: string): boolean => existsSync(join(at, 'node_modules', program.package, program.entry))
  const release = await takeSlot(dir, 1, { onWait: () => progress(`Waiting for another install of ${title}`) })
  try {
    if (isThere(dir)) {
      progress(`${title} is already installed in ${dir}`)
      return dir
    }
    progress(`Installing ${title}`)
    const staging = await makeStaging(dir)
    try {
      await download(program, staging, progress)
      if (!isThere(staging)) throw new Error(`${title} has no build for ${process.platform} on ${process.arch}.`)
      // The slot does not reach into another container that shares the cache. The rename is safe there too.
      if (!isThere(dir)) await removeTree(dir)
      await rename(staging, dir).catch((error) => {
        if (!isThere(dir)) throw error
      })
    } finally {
      await removeTree(staging)
    }
    progress(`Installed ${title} in ${dir}`)
    return dir
  } finally {
    release()
  }
}

async function makeStaging(dir: string): Promise<string> {
  const parent = dirname(dir)
  const prefix = `.partial-${basename(dir)}-`
  await mkdir(parent, { recursive: true })
  for (const name of (await readdir(parent)).filter((entry) => entry.startsWith(prefix))) {
    const path = join(parent, name)
    if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS) await removeTree(path)
  }
  // Not mkdtemp(), whose folder only its owner can read.
  const staging = join(parent, prefix + randomBytes(4).toString('hex'))
  await mkdir(staging)
  return staging
}

async function download(program: Program, dir: string, progress: (line: string) => void): Promise<void> {
  for (const [from, to] of Object.entries(PINS)) await copyFile(join(pinsDir(program), from), join(dir, to))
  // Hoisted, because that layout has no links that moving the folder could break.
  const args = [
    'install',
    '--frozen-lockfile',
    '--ignore-scripts',
    '--config.node-linker=hoisted',
    '--reporter=append-only',
  ]
  const pnpm = execa('npm', ['exec', '--yes', '--', PNPM, ...args], {
    cwd: dir,
    all: true,
    reject: false,
    stdin: 'ignore',
  })
  for await (const line of pnpm.iterable({ from: 'all' })) {
    if (/^(Progress|Downloading)/.test(line)) progress(`  ${line}`)
  }
  const { failed, all, code } = await pnpm
  if (!failed) return
  const cause = code === 'ENOENT' ? 'npm is not on PATH.' : all.split('\n').slice(-15).join('\n')
  throw new Error(`Could not install ${program.name}. It takes npm, and a way to the package registry.\n${cause}`)
}
