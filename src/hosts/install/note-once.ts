import { createHash } from 'node:crypto'
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { runName } from '../../process/run-name.ts'
import { cacheDir } from './program.ts'

const KEEP_MS = 24 * 60 * 60 * 1000
const noted = new Map<string, Promise<void>>()

/** Prints a fact about the hosts once in a test run, however many processes the run has. It fails no test. */
export function noteOnce(message: string): Promise<void> {
  const noting = noted.get(message) ?? note(message)
  noted.set(message, noting)
  return noting
}

async function note(message: string): Promise<void> {
  const dir = join(cacheDir(), 'notes')
  const name = `${await runName()}-${createHash('sha256').update(message).digest('hex').slice(0, 8)}`
  // With a cache that cannot be written, each process prints it.
  const isFirst = await mkdir(dir, { recursive: true })
    .then(() => writeFile(join(dir, name), '', { flag: 'wx' }))
    .then(
      () => true,
      ({ code }) => code !== 'EEXIST',
    )
  if (!isFirst) return
  process.stderr.write(`agent-troupe: ${message}\n`)
  await removeOld(dir).catch(() => {})
}

async function removeOld(dir: string): Promise<void> {
  for (const name of await readdir(dir)) {
    if (Date.now() - (await stat(join(dir, name))).mtimeMs > KEEP_MS) await rm(join(dir, name))
  }
}
