import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path'

/** File contents by relative path. */
export type Files = Readonly<Record<string, string | Uint8Array>>

export async function writeFiles(dir: string, files: Files): Promise<void> {
  await mkdir(dir, { recursive: true })
  for (const [path, content] of Object.entries(files)) {
    const file = resolve(dir, path)
    await mkdir(dirname(file), { recursive: true })
    await writeFile(file, content)
  }
}

/** Whether `path` is `dir` or lies below it. A relative path starts at `dir`. */
export function isInside(dir: string, path: string): boolean {
  const fromDir = relative(dir, resolve(dir, path))
  return fromDir !== '..' && !fromDir.startsWith(`..${sep}`) && !isAbsolute(fromDir)
}
