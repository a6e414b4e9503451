import { copyFile } from 'node:fs/promises'
import { join } from 'node:path'
import { execa } from 'execa'

const PNPM = 'pnpm@12.30.1'

/** A pin is a pnpm project under other file names, so that no tool takes it for part of the project around it. */
export const PIN_FILES = {
  'manifest.json': 'package.json',
  'settings.yaml': 'pnpm-workspace.yaml',
  'lock.yaml': 'pnpm-lock.yaml',
} as const

export type Progress = (line: string) => void

/** Makes a pnpm project in `dir` from the pin in `pins`. */
export async function copyPin(pins: string, dir: string): Promise<void> {
  for (const [from, to] of Object.entries(PIN_FILES)) await copyFile(join(pins, from), join(dir, to))
}

/** Runs a pnpm command with the user's registry settings, and no package's scripts. It rejects with pnpm's last lines. */
export async function runPnpm(dir: string, args: readonly string[], progress: Progress): Promise<void> {
  // The hoisted layout has no links, which could break when the folder is moved into place.
  const flags = ['--ignore-scripts', '--config.node-linker=hoisted', '--reporter=append-only']
  const pnpm = execa('npm', ['exec', '--yes', '--ignore-scripts', '--', PNPM, ...args, ...flags], {
    cwd: dir,
    env: { pnpm_config_registry: await npmRegistry(dir) },
    all: true,
    reject: false,
    stdin: 'ignore',
  })
  for await (const line of pnpm.iterable({ from: 'all' })) {
    if (/^(Progress|Downloading)/.test(line)) progress(`  ${line}`)
  }
  const { failed, all, code } = await pnpm
  if (failed) throw new Error(code === 'ENOENT' ? 'npm is not on PATH.' : all.split('\n').slice(-15).join('\n'))
}

// pnpm reads the user's .npmrc, but neither npm's variables nor its global config.
async function npmRegistry(cwd: string): Promise<string | undefined> {
  const { stdout } = await execa('npm', ['config', 'get', 'registry'], { cwd, reject: false, stdin: 'ignore' })
  // npm refuses to print an address that has a password in it.
  return stdout || process.env.npm_config_registry
}
