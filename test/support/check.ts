import { join } from 'node:path'
import { execa } from 'execa'
import { cacheDir } from './host-cache.ts'
import { root } from './nested-run.ts'
import { scratchDir } from './scratch.ts'

/** Runs `troupe check` in an empty working directory, which gets its traces. */
export function runCheck(...args: string[]) {
  const env = { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, NO_COLOR: '1', TROUPE_CACHE_DIR: cacheDir() }
  const options = { cwd: scratchDir(), env, extendEnv: false, reject: false, all: true } as const
  return execa(process.execPath, [join(root, 'dist/src/cli/main.js'), 'check', ...args], options)
}

/** The report of `troupe check --json`, with all of its faults and parts in one list each. */
export async function checkReport(...args: string[]) {
  const { stdout, all, exitCode } = await runCheck(...args, '--json')
  if (exitCode !== 0 && exitCode !== 1) throw new Error(all)
  const { results, faults } = JSON.parse(stdout)
  const fromAll = (field: string) => results.flatMap((result: Record<string, unknown>) => result[field])
  return { exitCode, results, faults: [...faults, ...fromAll('faults')], parts: fromAll('parts') }
}
