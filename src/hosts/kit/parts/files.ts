import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs'
import { join } from 'node:path'
import { decodeText } from '../../../base/text.ts'
import { isRecord } from '../../../base/values.ts'

export const SKILL_FILE = 'SKILL.md'
export const ANY_SKILL_FILE = /^skill\.md$/i
const LARGEST_FILE = 16 * 1024 * 1024

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}

export function readText(file: string): string {
  const stat = statSync(file)
  if (!stat.isFile() || stat.size > LARGEST_FILE) throw new Error('It is not a text file of at most 16 MiB.')
  return decodeText(readFileSync(file), 'It')
}

export function hasByteOrderMark(file: string): boolean {
  return /^(efbbbf|fffe|feff)/.test(readFileSync(file).toString('hex', 0, 3))
}

export function readJson(file: string): Record<string, unknown> {
  const text = readText(file)
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch (cause) {
    throw new Error(`It is not JSON: ${(cause as Error).message}.`, { cause })
  }
  if (isRecord(value)) return value
  throw new Error('It has to hold a JSON object.')
}

/** The files with a matching name in a folder, and in the folders below it down to `depth`. */
export function findFiles(dir: string, name: RegExp, depth: number, above: readonly string[] = []): string[] {
  const { entries, trail } = enter(dir, above)
  return entries.flatMap((entry) => {
    const path = join(dir, entry)
    if (!isFolder(path)) return name.test(entry) ? [path] : []
    return depth > 1 ? findFiles(path, name, depth - 1, trail) : []
  })
}

/** The file of the skill that a folder is, or else those of the skills in it. It also finds a misspelt `skill.md`. */
export function findSkillFiles(dir: string, depth: number, above: readonly string[] = []): string[] {
  const { entries, trail } = enter(dir, above)
  const own = entries.includes(SKILL_FILE) ? SKILL_FILE : entries.find((entry) => ANY_SKILL_FILE.test(entry))
  if (own) return [join(dir, own)]
  return depth > 0 ? entries.flatMap((entry) => findSkillFiles(join(dir, entry), depth - 1, trail)) : []
}

/** `above` has the real paths of the folders that led here, so that a link back to one of them is not followed. */
function enter(dir: string, above: readonly string[]): { entries: string[]; trail: string[] } {
  const real = isFolder(dir) ? realpathSync(dir) : undefined
  if (real === undefined || above.includes(real)) return { entries: [], trail: [] }
  const entries = readdirSync(dir).filter((entry) => !entry.startsWith('.') && entry !== 'node_modules')
  return { entries: entries.sort(), trail: [...above, real] }
}
