import { rmSync } from 'node:fs'
import { chmod, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'

/** Removes a folder, also one in which a child has made folders read-only, as Go's module cache does. */
export async function removeTree(dir: string): Promise<void> {
  // Windows keeps a file locked for a moment after the process that had it open has ended.
  const options = { recursive: true, force: true, maxRetries: process.platform === 'win32' ? 10 : 0 }
  try {
    rmSync(dir, options)
  } catch {
    await makeWritable(dir)
    await rm(dir, options)
  }
}

async function makeWritable(dir: string): Promise<void> {
  // Errors are ignored here, because the second removal reports any folder that is still read-only.
  const entries = await chmod(dir, 0o700)
    .then(() => readdir(dir, { withFileTypes: true }))
    .catch(() => [])
  for (const entry of entries) if (entry.isDirectory()) await makeWritable(join(dir, entry.name))
}
