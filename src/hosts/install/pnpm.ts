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
  const pnpm = execa('npm', ['exec', '--yes', '--', PNPM, ...args, ...flags], {
    cwd: dir,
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
