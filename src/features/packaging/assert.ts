import { posix } from 'node:path'
import { arrayOf, checkOptions } from '../../base/options.ts'
import type { Tarball } from '../../hosts/kit/packages/tarball.ts'
import { HOSTS } from '../../hosts/list.ts'

interface TarballRules {
  /** Files, folders or globs that must each match a file. */
  has?: readonly string[]
  /** Files, folders or globs that must match no file. */
  lacks?: readonly string[]
}

// A pattern that starts outside the package matches no file, so as a `lacks` rule it would always pass.
const patterns = arrayOf(
  'paths or globs relative to the package',
  (item) => typeof item === 'string' && item !== '' && !/^(\/|\.\.(\/|$))/.test(item),
)

/**
 * Throws unless the tarball keeps to the rules and holds every file that its package.json points at.
 *
 * @example
 * assertTarball(await pack(troupe, '.'), { has: ['lib/index.js'], lacks: ['src'] })
 */
export function assertTarball(tarball: Tarball, rules: TarballRules = {}): void {
  if (!Array.isArray(tarball?.files))
    throw new TypeError('assertTarball() takes what pack() or readTarball() resolves with.')
  checkOptions('assertTarball()', rules, { has: patterns, lacks: patterns })
  const { files, manifest } = tarball
  const matching = (pattern: string): string[] => files.filter((file) => matches(file, pattern))
  const isThere = (field: string, path: string): boolean => {
    // In `exports` a star crosses folders, and `main` may leave its extension out.
    if (field.startsWith('exports')) return files.some((file) => matchesExport(file, path))
    return matching(path).length > 0 || (field === 'main' && matching(`${path}.js`).length > 0)
  }
  const problems = [
    ...(rules.has ?? []).flatMap((pattern) =>
      matching(pattern).length > 0 ? [] : `It lacks ${pattern}. Build it, and cover it with "files" in package.json.`,
    ),
    ...(rules.lacks ?? []).flatMap((pattern) =>
      matching(pattern).length === 0 ? [] : `It must not hold ${pattern}, but has ${listFirst(matching(pattern))}.`,
    ),
    ...fileFields(manifest)
      .flatMap(([field, value]) => namedFiles(field, value))
      .filter(([field, path]) => !isThere(field, path))
      .map(([field, path]) => `${field} in package.json names ${path}, which it lacks.`),
  ]
  if (problems.length === 0) return
  throw new Error(
    `The tarball of ${manifest.name} is not as it should be.\n${problems.join('\n')}\n\nIt holds: ${listFirst(files, 60)}`,
  )
}

/** The fields of a manifest that name files, by name. */
function fileFields(manifest: Tarball['manifest']): [field: string, value: unknown][] {
  const { main, types, bin, exports } = manifest
  return Object.entries(
    Object.assign({ main, types, bin, exports }, ...HOSTS.map((host) => host.fileFields?.(manifest))),
  )
}

function namedFiles(field: string, value: unknown): [field: string, path: string][] {
  if (typeof value === 'string') return [[field, value]]
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, inner]) => namedFiles(`${field}[${JSON.stringify(key)}]`, inner))
}

function matches(file: string, pattern: string): boolean {
  const path = posix.normalize(pattern).replace(/\/$/, '')
  if (path === '.' || `${file}/`.startsWith(`${path}/`)) return true
  // A glob's `*` skips names such as `.env`, which most need to be caught, so their leading dot is disguised.
  const undot = (text: string): string => text.replace(/(^|\/)\./g, '$1\u2024.')
  return [path, `${path}/**`].some(
    (glob) => posix.matchesGlob(file, glob) || posix.matchesGlob(undot(file), undot(glob)),
  )
}

function matchesExport(file: string, target: string): boolean {
  const [start = '', ...rest] = posix.normalize(target).split('*')
  return rest.length === 0 ? file === start : file.startsWith(start) && file.endsWith(rest.at(-1) ?? '')
}

function listFirst(files: readonly string[], limit = 5): string {
  return files.slice(0, limit).join(', ') + (files.length > limit ? ` and ${files.length - limit} more` : '')
}
