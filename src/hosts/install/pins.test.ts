import { readFileSync } from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'

const PLATFORMS = ['linux', 'darwin', 'win32'].flatMap((platform) => ['x64', 'arm64'].map((arch) => [platform, arch]))
// The registry that this pin was made with does not serve its other packages, so `troupe install` resolves them itself.
const UNLOCKED = { darwin: ['opencode-v1'], win32: ['opencode-v1'] }

const real = { platform: process.platform, arch: process.arch }
const pretend = ({ platform, arch }) =>
  Object.defineProperties(process, { platform: { value: platform }, arch: { value: arch } })

afterEach(() => void pretend(real))

test.for(PLATFORMS)('each pin locks the package that holds its executable on %s %s', async ([platform, arch]) => {
  const { isInLockFile } = await import('./download.ts')
  const { pinsDir } = await import('./program.ts')
  vi.resetModules()
  pretend({ platform, arch })
  const { HOSTS } = await import('../list.ts')
  pretend(real)

  const unlocked = []
  for (const { program } of HOSTS) {
    if (!(await isInLockFile(program))) unlocked.push(program.name)
    // An address would tie the pin to one registry.
    expect(readFileSync(`${pinsDir(program)}/lock.yaml`, 'utf8')).not.toContain('tarball:')
  }

  expect(unlocked).toEqual(UNLOCKED[platform] ?? [])
})
