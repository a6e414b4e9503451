import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { isOn } from '../src/driver/switches.ts'

/** Vitest global setup: gives the run a temporary folder of its own, and fails it if a scratch home is left there. */
export function setup(): () => void {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'suite-')))
  process.env[process.platform === 'win32' ? 'TEMP' : 'TMPDIR'] = dir
  return () => {
    if (isOn('TROUPE_KEEP')) return
    const homes = readdirSync(dir).filter((name) => /^troupe-\w{6}$/.test(name))
    if (homes.length === 0) return rmSync(dir, { recursive: true, force: true })
    console.error(`Scratch homes have outlived their tests, in ${dir}: ${homes.join(', ')}`)
    process.exitCode = 1
  }
}
