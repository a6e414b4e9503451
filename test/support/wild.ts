import { cpSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { inject } from 'vitest'
import { readManifest } from '../../src/base/manifest.ts'
import { install } from '../../src/hosts/install/install.ts'
import { installDir, type Program } from '../../src/hosts/install/program.ts'

/**
 * Resolves with the folder of a third-party package that is pinned in `e2e/wild/pins/<pin>/`, and installs it on first
 * use. Call it at the top of a test file, where no timeout runs. A plain `pnpm test:e2e` installs nothing, so a test
 * directly in e2e/ that needs the files skips on `isQuick`.
 *
 * @param name Which package of the pin. Default: the first in its manifest.
 */
export async function wildPackage(pin: string, name?: string): Promise<string> {
  const pins = fileURLToPath(new URL(`../../e2e/wild/pins/${pin}`, import.meta.url))
  const wanted = name ?? (Object.keys(readManifest(pins, 'manifest.json').dependencies)[0] as string)
  const program: Program = { name: `wild-${pin}`, package: wanted, entry: 'package.json', variable: '', pins }
  if (!inject('isQuick')) await install(program, (line) => line.includes('already installed') || console.error(line))
  return join(installDir(program), 'node_modules', wanted)
}

/** Copies an installed package into a scratch home, with one piece of one file replaced. Gives the copy's folder. */
export function sabotaged(folder: string, home: string, file: string, [sound, broken]: [string, string]): string {
  const real = realpathSync(folder)
  const copy = join(home, 'sabotaged', 'package')
  cpSync(real, copy, { recursive: true })
  // The package's dependencies are beside it.
  symlinkSync(real.slice(0, real.lastIndexOf('node_modules') + 'node_modules'.length), join(copy, '..', 'node_modules'))
  const source = readFileSync(join(copy, file), 'utf8')
  if (!source.includes(sound)) throw new Error(`${file} has no \`${sound}\` to replace.`)
  writeFileSync(
    join(copy, file),
    source.replace(sound, () => broken),
  )
  return copy
}
