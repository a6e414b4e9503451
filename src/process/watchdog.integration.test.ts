import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { scratchDir, writeExecutable } from '../../test/support/scratch.ts'
import { createTroupe } from '../index.ts'
import { readTable } from './table.ts'
import { startWatchdog } from './watchdog.ts'

test('without a shell, Node does the waiting', async () => {
  const home = scratchDir()
  const code = `const { startWatchdog } = await import('${new URL('./watchdog.ts', import.meta.url)}')
    const watchdog = await startWatchdog(process.argv[1], { keepHome: false, shell: '/no/such/shell' })
    watchdog.send({ type: 'since', start: watchdog.since })`

  // It resolves when stderr closes, which the watchdog shares.
  const { stderr } = await execa(process.execPath, ['--input-type=module', '-e', code, home])

  expect([existsSync(home), stderr]).toEqual([false, ''])
})

test('a missing watchdog is an error', async () => {
  const home = scratchDir()

  await expect(startWatchdog(home, { keepHome: true, main: join(home, 'gone.js') })).rejects.toThrow('is missing from')
})

test.skipIf(process.platform === 'win32')('a shell that cannot start, or that fails, is an error', async () => {
  const home = scratchDir()
  const shell = writeExecutable(join(home, 'sh'), '#!/bin/sh\nexit 3\n')

  await expect(startWatchdog(home, { keepHome: true, shell: home })).rejects.toThrow(/could not start.*EACCES/)
  const watchdog = await startWatchdog(home, { keepHome: true, shell })
  expect((await watchdog.lost).message).toContain('exited with code 3')
})

test('a troupe that loses its watchdog fails, and still cleans up', async () => {
  await using troupe = await createTroupe()
  const watchdog = (await readTable()).find((row) => row.parent === process.pid && row.command().includes(troupe.home))

  process.kill(watchdog.pid, 'SIGKILL')

  await expect(troupe.waitFor({ type: 'turn.end' })).rejects.toThrow(/The watchdog .* would outlive a killed test/)
  await troupe.close().catch(() => {})
  expect(existsSync(troupe.home)).toBe(false)
})
