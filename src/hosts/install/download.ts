import { readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { execa } from 'execa'
import semver from 'semver'
import { parseDocument } from 'yaml'
import { readManifest } from '../../base/manifest.ts'
import { copyPin, type Progress, runPnpm } from './pnpm.ts'
import { type Program, pinnedPackage, pinnedVersion, pinsDir, specOf, versionOf } from './program.ts'
import { isVersion } from './release.ts'

/** Installs a program into an empty folder: from its lock file if that has it, and else as the registry resolves it. */
export async function download(program: Program, dir: string, progress: Progress): Promise<void> {
  await copyPin(pinsDir(program), dir)
  const isLocked = versionOf(program) === pinnedVersion(program) && (await isInLockFile(program))
  if (!isLocked) await unlock(program, dir)
  await runPnpm(dir, ['install', isLocked ? '--frozen-lockfile' : '--no-frozen-lockfile'], progress).catch(
    ({ message }: Error) => Promise.reject(downloadFailure(program, message)),
  )
}

/** A lock file lacks a platform's package if the registry that it was made with does not serve that package. */
export async function isInLockFile(program: Program): Promise<boolean> {
  const lock = await readFile(join(pinsDir(program), 'lock.yaml'), 'utf8')
  return lock.split(/[\s':]+/).includes(program.package)
}

/** Asks the registry which version the program's tag stands for. */
export async function resolveTag(program: Program): Promise<string> {
  const spec = `${pinnedPackage(program)}@${program.release}`
  // Not in the project, whose .npmrc the install does not read either.
  const { stdout, stderr, code } = await execa('npm', ['view', spec, 'version', '--no-json', '--loglevel=error'], {
    cwd: tmpdir(),
    reject: false,
    stdin: 'ignore',
  })
  if (isVersion(stdout)) return stdout
  throw downloadFailure(program, code === 'ENOENT' ? 'npm is not on PATH.' : stderr || `The registry has no ${spec}.`)
}

async function unlock(program: Program, dir: string): Promise<void> {
  const version = versionOf(program) as string
  const manifest = readManifest(dir)
  manifest.dependencies[pinnedPackage(program)] = version
  await writeFile(join(dir, 'package.json'), JSON.stringify(manifest))
  await rm(join(dir, 'pnpm-lock.yaml'))
  if (!semver.lt(pinnedVersion(program), version)) return
  // Overrides hold dependencies at the time of the pin. A newer release has to get what its users get.
  const file = join(dir, 'pnpm-workspace.yaml')
  const settings = parseDocument(await readFile(file, 'utf8'))
  settings.delete('overrides')
  await writeFile(file, String(settings))
}

function downloadFailure(program: Program, cause: string): Error {
  const needs =
    program.release === undefined
      ? 'way to the package registry'
      : 'registry that has this release and its dependencies'
  return new Error(`Could not install ${specOf(program)}. It takes npm, and a ${needs}.\n${cause}`)
}
