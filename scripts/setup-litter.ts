import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { isOn } from '../src/base/switches.ts'
import { chooseTempFolder, HOME_TEMPLATE } from '../src/sandbox/location.ts'

/** Vitest global setup: gives the run a temporary folder of its own, and fails it if a scratch home is left there. */
export function setup(): () => void {
  const dir = mkdtempSync(join(chooseTempFolder(join('suite-XXXXXX', HOME_TEMPLATE)), 'suite-'))
  process.env[process.platform === 'win32' ? 'TEMP' : 'TMPDIR'] = dir
  // The homes of a test that sets a TMPDIR of its own would otherwise go to /tmp, where other runs have theirs.
  process.env.TROUPE_FALLBACK_TMPDIR = dir
  return () => {
    if (isOn('TROUPE_KEEP')) return
    const homes = readdirSync(dir).filter((name) => /^troupe-\w{6}$/.test(name))
    if (homes.length === 0) return rmSync(dir, { recursive: true, force: true })
    console.error(`Scratch homes have outlived their tests, in ${dir}: ${homes.join(', ')}`)
    process.exitCode = 1
  }
}
