import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'

/** The size of each file of an installed host, by its path from the install's folder. */
export type Inventory = Record<string, number>

const FILE = 'inventory.json'
// What pnpm writes for itself differs from one install to the next, and no host reads it.
const PNPM_FILES = /(^|[\\/])node_modules[\\/]\./
// About 100 files, which take under a millisecond to check.
const SMALL_BYTES = 10_000

export function takeInventory(dir: string): Inventory {
  const paths = readdirSync(join(dir, 'node_modules'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(dir, join(entry.parentPath, entry.name)))
    .filter((path) => !PNPM_FILES.test(path))
  return Object.fromEntries(paths.map((path) => [path, statSync(join(dir, path)).size]))
}

export function writeInventory(dir: string, inventory: Inventory): void {
  writeFileSync(join(dir, FILE), JSON.stringify(inventory))
}

/** Returns nothing if the install has no inventory, or one that cannot be read. */
export function readInventory(dir: string): Inventory | undefined {
  try {
    return JSON.parse(readFileSync(join(dir, FILE), 'utf8'))
  } catch {
    return undefined
  }
}

/** Whether the install has so few files that they can be checked before every boot. */
export function isQuickToCheck(dir: string): boolean {
  return (sizeOf(join(dir, FILE)) ?? SMALL_BYTES) < SMALL_BYTES
}

/** Says which files are missing or have another size, if any. */
export function findDamage(dir: string, inventory: Inventory = readInventory(dir) ?? {}): string | undefined {
  const [first, ...others] = Object.entries(inventory).flatMap(([path, size]) => {
    const found = sizeOf(join(dir, path))
    if (found === size) return []
    return found === undefined ? `${path} is missing` : `${path} has ${found} bytes in place of ${size}`
  })
  return others.length === 0 ? first : `${first}, and ${others.length} more files are missing or changed`
}

function sizeOf(path: string): number | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.size
  } catch {
    // There is a file in the place of one of its folders.
    return undefined
  }
}
