// A release is a version of a host, or a tag of its registry such as `latest`.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { writeAtomically } from '../../base/files.ts'

export const RELEASE_VARIABLE = 'TROUPE_RELEASE'
export const A_RELEASE = "an exact version such as '1.9.1', or a tag such as 'latest'"

// Few runs name a release, so a test file does not load this at its start.
const semver = (): typeof import('semver') => createRequire(import.meta.url)('semver')

export function isVersion(release: string): boolean {
  return semver().valid(release) === release
}

export function isRelease(value: unknown): value is string {
  // npm would read a name such as v1 or x as a range of versions.
  return (
    typeof value === 'string' && (isVersion(value) || (/^[a-z][\w-]*$/i.test(value) && !semver().validRange(value)))
  )
}

/**
 * Reads `pi` or `pi@1.9.1`, and picks the hosts that it means from `all`. `opencode` means `opencode-v1` and
 * `opencode-v2`, unless its version says which.
 */
export function parseHostSpec(spec: string, all: readonly string[]): { names: string[]; release?: string } {
  const [name, release] = spec.split(/@(.*)/s)
  const names = all.filter((each) => each === name || each.startsWith(`${name}-v`))
  if (names.length === 0) throw new Error(`There is no host '${name}'. The hosts are: ${all.join(', ')}.`)
  if (release !== undefined && !isRelease(release)) throw new Error(`The release in '${spec}' has to be ${A_RELEASE}.`)
  const ofMajor = names.filter((each) => each === `${name}-v${release?.split('.')[0]}`)
  return { names: ofMajor.length > 0 ? ofMajor : names, release }
}

/** What the variable asks for: `pi@1.9.1,codex@latest`, or a release alone for each host that is not named. */
export function releaseInVariable(name: string, allNames: () => readonly string[]): string | undefined {
  const value = process.env[RELEASE_VARIABLE]
  if (!value) return undefined
  const all = allNames()
  let forAll: string | undefined
  let own: string | undefined
  try {
    for (const item of value.split(/[\s,]+/).filter(Boolean)) {
      if (item.includes('@')) {
        const { names, release } = parseHostSpec(item, all)
        if (names.includes(name)) own = release
      } else if (isRelease(item) && !all.some((each) => each.replace(/-v\d+$/, '') === item || each === item)) {
        forAll = item
      } else {
        throw new Error(`Write a host and its release, such as pi@latest. A release alone is ${A_RELEASE}.`)
      }
    }
  } catch (error) {
    throw new Error(`${RELEASE_VARIABLE} is '${value}'. ${(error as Error).message}`)
  }
  return own ?? forAll
}

/** The version that a tag stood for when it was last installed. Tests never ask the registry. */
export function readTag(file: string): string | undefined {
  try {
    const { release } = JSON.parse(readFileSync(file, 'utf8'))
    return isVersion(release) ? release : undefined
  } catch {
    return undefined
  }
}

export function writeTag(file: string, release: string): void {
  writeAtomically(file, JSON.stringify({ version: 1, release }))
}
