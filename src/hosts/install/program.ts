import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { readManifest } from '../../base/manifest.ts'
import { userHome } from '../../process/user-home.ts'
import { findDamage, isQuickToCheck } from './inventory.ts'
import { isVersion, RELEASE_VARIABLE, readTag, releaseInVariable } from './release.ts'

/** An agent program: where it comes from, and how to find it. */
export interface Program {
  /** Its name on the command line, and its folder in `pins/`. */
  name: string
  package: string
  /** The executable inside the package. */
  entry: string
  /** The variable that names an executable. */
  variable: string
  /** Whether the global npm root is the last place to look. */
  global?: boolean
  /** The folder of its pin, if that is not in `pins/`. */
  pins?: string
  /** A version or a tag, in place of the pin. */
  release?: string
}

export interface Installation {
  /** The program's. */
  name: string
  path: string
  /** Where it was found, for messages: "the cache", say. */
  source: string
  version?: string
  /** The version that agent-troupe is tested with. */
  pinned: string
}

/** The options of a host that say which copy to run. */
export interface Choice {
  bin?: string
  release?: string
}

/** The `source` of a program that `troupe install` put there. */
export const CACHE = 'the cache'
export const PROJECT = "the project's node_modules"
export const GLOBAL = 'the global npm root'

/** In the name of an install's folder, this stands for the hash of the lock file that only a pin has. */
export const NO_LOCK = '00000000'

/**
 * Tries the `bin` and `release` options, the program's variable, TROUPE_RELEASE, the project's node_modules and the
 * cache, in that order. It never searches PATH.
 */
export function locate(program: Program, { bin, release = program.release }: Choice = {}): Installation {
  if (bin !== undefined && release !== undefined)
    throw new TypeError(`${program.name} has both the options bin and release. Leave one of them out.`)
  if (bin !== undefined) return locateNamed(program, resolve(bin), 'the bin option')
  if (release !== undefined) return locateRelease({ ...program, release }, '')
  const named = process.env[program.variable]
  if (named) return locateNamed(program, resolve(named), program.variable)
  const ofRun = withRunRelease(program)
  if (ofRun.release !== undefined) return locateRelease(ofRun, `, which ${RELEASE_VARIABLE} asks for,`)
  const places: [source: string, modules: string][] = [
    ...ancestors(process.cwd()).map((dir): [string, string] => [PROJECT, join(dir, 'node_modules')]),
    [CACHE, join(installDir(program), 'node_modules')],
  ]
  if (program.global) places.push([GLOBAL, globalRoot()])
  for (const [source, modules] of places) {
    const path = join(modules, program.package, program.entry)
    if (!existsSync(path)) continue
    // A large install is only checked when a boot has failed.
    if (source === CACHE && isQuickToCheck(installDir(program))) checkInstall(program)
    return describe(program, path, source)
  }
  throw new Error(
    `${program.name} is not installed. Run: npx troupe install ${program.name}\n` +
      `Or name a copy with the bin option or ${program.variable}. Looked in the project's node_modules` +
      `${program.global ? ', the global npm root' : ''} and ${installDir(program)}.`,
  )
}

/** The program with the release that TROUPE_RELEASE asks for, unless it has one. */
export function withRunRelease(program: Program): Program {
  const release = program.release ?? releaseInVariable(program.name, () => readdirSync(dirname(pinsDir(program))))
  return release === undefined ? program : { ...program, release }
}

function locateRelease(program: Program, why: string): Installation {
  const spec = specOf(program)
  const path = versionOf(program) && join(installDir(program), 'node_modules', program.package, program.entry)
  if (!path || !existsSync(path)) throw new Error(`${spec}${why} is not installed. Run: npx troupe install ${spec}`)
  if (isQuickToCheck(installDir(program))) checkInstall(program)
  return describe(program, path, CACHE)
}

/** What `troupe install` takes for it: `pi` or `pi@1.9.1`. */
export function specOf({ name, release }: Program): string {
  return release === undefined ? name : `${name}@${release}`
}

/** Throws, with the fix, if files of the program's copy in the cache are missing or changed. */
export function checkInstall(program: Program): void {
  const dir = installDir(program)
  const damage = findDamage(dir)
  if (damage === undefined) return
  throw new Error(`${specOf(program)} is damaged. Run: npx troupe install ${specOf(program)}\nIn ${dir}, ${damage}.`)
}

function locateNamed(program: Program, path: string, source: string): Installation {
  // A package manager's shim is a shell script, which would look for `node` on a PATH that the child does not have.
  const behindShim = basename(dirname(path)) === '.bin' ? [join(path, '..', '..', program.package, program.entry)] : []
  // npm's global shims on Windows lie beside node_modules.
  if (/\.(cmd|ps1)$/i.test(path)) behindShim.push(join(path, '..', 'node_modules', program.package, program.entry))
  const file = [...(existsSync(path) ? behindShim : []), path, join(path, program.entry)].find(
    (candidate) => existsSync(candidate) && statSync(candidate).isFile(),
  )
  if (file) return describe(program, file, source)
  throw new Error(
    `${program.name} is not at ${path}, where ${source} points.\n` +
      `Correct it, or leave it out and run: npx troupe install ${program.name}`,
  )
}

function describe(program: Program, found: string, source: string): Installation {
  const path = realpathSync(found)
  return { name: program.name, path, source, version: versionAt(program, path), pinned: pinnedVersion(program) }
}

function versionAt(program: Program, path: string): string | undefined {
  const folder = ancestors(dirname(path)).find((dir) => existsSync(join(dir, 'package.json')))
  try {
    const { name, version } = readManifest(folder ?? dirname(path))
    // A platform's package may be an alias for a version of the main one, such as 1.2.3-linux-x64.
    const suffix = `-${process.platform}-${process.arch}`
    return [name, `${name}${suffix}`].includes(program.package) ? version?.replace(suffix, '') : undefined
  } catch {
    // If the host cannot do without the damaged file, its boot fails and says so.
    return undefined
  }
}

let packageRoot: string | undefined

/** The folder of a program's pinned manifest, pnpm settings and lock file. */
export function pinsDir(program: Program): string {
  if (program.pins !== undefined) return program.pins
  packageRoot ??= ancestors(dirname(fileURLToPath(import.meta.url))).find((dir) => existsSync(join(dir, 'pins')))
  return join(packageRoot ?? '.', 'pins', program.name)
}

export function pinnedVersion(program: Program): string {
  return Object.values<string>(readManifest(pinsDir(program), 'manifest.json').dependencies)[0] as string
}

/** The package that is installed. It may be another than the one that holds the executable. */
export function pinnedPackage(program: Program): string {
  return Object.keys(readManifest(pinsDir(program), 'manifest.json').dependencies)[0] as string
}

/** The version that the program stands for in the cache. A tag has none until it has been installed. */
export function versionOf(program: Program): string | undefined {
  const { release } = program
  if (release === undefined) return pinnedVersion(program)
  return isVersion(release) ? release : readTag(tagFile(program))
}

export function tagFile(program: Program): string {
  return join(cacheDir(), 'tags', `${specOf(program)}.json`)
}

const lockHashes = new Map<string, string>()

/** A pin's folder is named with a hash of its lock file, so that changed pins never pick up an older install. */
export function installDir(program: Program): string {
  const version = versionOf(program) ?? program.release
  const hash = version === pinnedVersion(program) ? lockHash(pinsDir(program)) : NO_LOCK
  return join(cacheDir(), 'hosts', `${program.name}-${version}-${process.platform}-${process.arch}-${hash}`)
}

function lockHash(pins: string): string {
  const hash =
    lockHashes.get(pins) ??
    createHash('sha256')
      .update(readFileSync(join(pins, 'lock.yaml')))
      .digest('hex')
  lockHashes.set(pins, hash)
  return hash.slice(0, 8)
}

export function cacheDir(): string {
  const { TROUPE_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env
  if (TROUPE_CACHE_DIR) return resolve(TROUPE_CACHE_DIR)
  const home = userHome()
  const usual = home
    ? join(home, process.platform === 'darwin' ? 'Library/Caches' : '.cache')
    : join(process.cwd(), 'node_modules', '.cache')
  return join((process.platform === 'win32' ? LOCALAPPDATA : XDG_CACHE_HOME) || usual, 'agent-troupe')
}

function globalRoot(): string {
  const { npm_config_prefix, NPM_CONFIG_PREFIX, APPDATA = '' } = process.env
  const prefix = npm_config_prefix || NPM_CONFIG_PREFIX
  if (process.platform === 'win32') return join(prefix || join(APPDATA, 'npm'), 'node_modules')
  return join(prefix || dirname(dirname(process.execPath)), 'lib', 'node_modules')
}

/** The folder itself, and then each folder above it up to the root. */
export function ancestors(dir: string): string[] {
  return dirname(dir) === dir ? [dir] : [dir, ...ancestors(dirname(dir))]
}
