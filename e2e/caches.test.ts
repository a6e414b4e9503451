import { cpSync, globSync, lstatSync, mkdirSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { inject, onTestFinished, vi } from 'vitest'
import { startCli } from '../test/support/cli.ts'
import { cacheDir, installDir, piProgram, takeInventory, writeInventory } from '../test/support/host-cache.ts'
import { scratchDir } from '../test/support/scratch.ts'
import { isQuick, isSelected } from './hosts/selection.ts'

const hosts = isQuick ? [] : inject('hosts')

/** A project with shared caches of its own, and a way to boot a host in it. */
function makeProject(host) {
  const dir = scratchDir()
  mkdirSync(join(dir, 'node_modules'))
  const boot = async (env) => (await startCli(dir, ['doctor', host], { TROUPE_CACHE_DIR: cacheDir(), ...env })).stdout
  return { dir, boot, cache: join(dir, 'node_modules/.cache/agent-troupe') }
}

test.for(hosts)('with TROUPE_NO_TUNING, %s boots and shares no cache', async (host) => {
  const { dir, boot } = makeProject(host)

  expect(await boot({ TROUPE_NO_TUNING: '1' })).toMatch(/boots +yes/)
  expect(readdirSync(join(dir, 'node_modules'))).toEqual([])
})

function cutFilesShort(dir) {
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    const path = join(dir, entry.name)
    if (entry.isDirectory()) cutFilesShort(path)
    if (entry.isFile()) truncateSync(path, lstatSync(path).size >> 1)
  }
}

test.for(hosts.filter((host) => ['dsh', 'pi'].includes(host)))(
  '%s boots with every shared cache damaged',
  async (host) => {
    const { boot, cache } = makeProject(host)
    await boot()
    expect(globSync(['snapshot-*', 'compiled-*'], { cwd: cache })).toHaveLength(2)
    cutFilesShort(cache)
    for (const links of globSync('dsh-links-*', { cwd: cache })) {
      rmSync(join(cache, links, '@deepseek-ai/dsh-base'))
      mkdirSync(join(cache, links, '@deepseek-ai/dsh-base'))
    }

    expect(await boot()).toMatch(/boots +yes/)
  },
)

test.runIf(isSelected('pi'))('doctor names the shared caches when a host only boots without them', async () => {
  const { boot, cache } = makeProject('pi')
  await boot()
  // pi only checks the end of a compiled extension.
  for (const file of globSync('jiti/*', { cwd: cache })) writeFileSync(join(cache, file), '}}}}', { flag: 'r+' })

  expect(await boot()).toContain(`It works with TROUPE_NO_TUNING=1. Delete ${cache}`)
})

test.runIf(isSelected('pi'))('a boot that fails on a half-deleted host names the fix', async ({ troupe }) => {
  const [whole, cache] = [installDir(piProgram), scratchDir()]
  const half = join(cache, 'hosts', basename(whole))
  const entry = join('node_modules', piProgram.package, piProgram.entry)
  cpSync(join(whole, entry), join(half, entry))
  writeInventory(half, takeInventory(whole))
  vi.stubEnv('TROUPE_CACHE_DIR', cache)
  onTestFinished(() => vi.unstubAllEnvs())

  await expect(troupe.spawn({ agent: { host: pi() } })).rejects.toThrow(
    /is damaged: \S+ is missing, and \d+ more files.*Run: npx troupe install pi$/ms,
  )
})
