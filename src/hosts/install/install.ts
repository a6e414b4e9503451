import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readdir, rename, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { removeTree } from '../../process/remove.ts'
import { takeSlot } from '../../process/slots.ts'
import { download, resolveTag } from './download.ts'
import { findDamage, readInventory, takeInventory, writeInventory } from './inventory.ts'
import type { Progress } from './pnpm.ts'
import { installDir, type Program, specOf, tagFile, versionOf } from './program.ts'
import { isVersion, writeTag } from './release.ts'

const ABANDONED_MS = 60 * 60 * 1000

/** Puts a program's pin or release into the cache, unless all its files are there. Resolves with its folder. */
export async function install(program: Program, progress: Progress): Promise<string> {
  if (program.release === undefined || isVersion(program.release)) return installVersion(program, progress)
  const release = await resolveTag(program)
  progress(`${specOf(program)} is ${release}`)
  // Written first, so that after a failed install the tests do not pass on what the tag stood for earlier.
  writeTag(tagFile(program), release)
  return installVersion({ ...program, release }, progress)
}

async function installVersion(program: Program, progress: Progress): Promise<string> {
  const dir = installDir(program)
  const title = titleOf(program)
  const release = await takeSlot(dir, 1, { onWait: () => progress(`Waiting for another install of ${title}`) })
  try {
    const inventory = readInventory(dir)
    const damage = inventory && findDamage(dir, inventory)
    if (inventory && !damage) {
      progress(`${title} is already installed in ${dir}`)
    } else {
      progress(damage ? `Repairing ${title}: ${damage}` : `Installing ${title}`)
      await installAfresh(program, dir, progress)
    }
    return dir
  } finally {
    release()
  }
}

function titleOf(program: Program): string {
  return `${program.name} ${versionOf(program)}`
}

async function installAfresh(program: Program, dir: string, progress: Progress): Promise<void> {
  const staging = await makeStaging(dir)
  try {
    await download(program, staging, progress)
    if (!existsSync(join(staging, 'node_modules', program.package, program.entry))) {
      throw new Error(
        `Could not install ${titleOf(program)}: the download lacks ${program.package}/${program.entry}.\n` +
          `Your registry does not serve that package, or this version has no build for ${process.platform} on ${process.arch}.`,
      )
    }
    const inventory = takeInventory(staging)
    // A complete copy stays, since tests may be running from it. Another container that shares the cache may also
    // have installed one meanwhile, as the lock does not reach there.
    if (findDamage(dir, inventory) === undefined) {
      writeInventory(dir, inventory)
    } else {
      writeInventory(staging, inventory)
      await removeTree(dir)
      await rename(staging, dir).catch((error) => {
        if (findDamage(dir, inventory)) throw error
      })
    }
  } finally {
    await removeTree(staging)
  }
  progress(`Installed ${titleOf(program)} in ${dir}`)
}

async function makeStaging(dir: string): Promise<string> {
  const parent = dirname(dir)
  const prefix = `.partial-${basename(dir)}-`
  await mkdir(parent, { recursive: true })
  for (const name of (await readdir(parent)).filter((entry) => entry.startsWith(prefix))) {
    const path = join(parent, name)
    if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS) await removeTree(path)
  }
  // mkdtemp() would make a folder that only its owner can read, and another user may run the tests.
  const staging = join(parent, prefix + randomBytes(4).toString('hex'))
  await mkdir(staging)
  return staging
}
