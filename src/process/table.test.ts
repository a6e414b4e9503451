import { execFileSync, spawn } from 'node:child_process'
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { once } from 'node:events'
import { existsSync, mkdirSync, realpathSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { CHILD } from '../../fixtures/nested/litter.ts'
import { scratchDir } from '../../test/support/scratch.ts'
import { Reaper } from './reaper.ts'
import { readTable, shareScans, startSpanOf } from './table.ts'
import { parsePs, readPs } from './table-ps.ts'

async function startChild() {
  const before = Date.now()
  const child = spawn(process.execPath, [CHILD, 'ARG=1'], { env: { HOME: '/a b/é', Z: '1' }, detached: true })
  const span = startSpanOf(child.pid, before)
  onTestFinished(() => void child.kill('SIGKILL'))
  await once(child.stdout, 'data')
  return { pid: child.pid, span }
}

test("this system's table has a child, within the span of its start", async () => {
  const { pid, span } = await startChild()

  const row = (await readTable()).find((row) => row.pid === pid)

  expect(row).toMatchObject({ parent: process.pid, group: pid })
  expect(row.start).toBeGreaterThanOrEqual(span.earliest)
  expect(row.start).toBeLessThanOrEqual(span.latest)
})

test.skipIf(!existsSync('/bin/ps'))('ps tells variables from arguments, in any time zone', async () => {
  vi.stubEnv('TZ', 'Asia/Tokyo')
  onTestFinished(() => void vi.unstubAllEnvs())
  const { pid } = await startChild()

  const row = (await readPs()).find((row) => row.pid === pid)

  expect(row).toMatchObject({ parent: process.pid, group: pid })
  expect(row.command()).toMatch(/child\.mjs ARG=1$/)
  expect(row.environment()).toContain('HOME=/a b/é')
  expect(row.environment()).not.toContain('ARG=1')
  expect(Math.abs(row.start - Date.now())).toBeLessThan(60_000)
})

const hasLsof = ['/usr/bin/lsof', '/usr/sbin/lsof'].some(existsSync)

test.skipIf(!hasLsof)("a tool call's orphan is found where ps hides its environment, as on macOS", async () => {
  const dir = realpathSync(scratchDir())
  const [home, elsewhere] = [`${dir}/home é`, `${dir}/other`]
  const orphanIn = (cwd) => {
    mkdirSync(cwd)
    const options = { cwd, env: { TROUPE_HOME: home }, encoding: 'utf8' }
    const pid = Number(execFileSync('/bin/sh', ['-c', '/bin/sleep 45 >/dev/null 2>&1 & echo $!'], options))
    onTestFinished(() => void process.kill(pid, 'SIGKILL'))
    return pid
  }
  const pids = [orphanIn(home), orphanIn(elsewhere)]
  // The shell that led their group has gone, and the listing with variables is the same as the one without.
  const listing = pids.map((pid) => `${pid} 1 ${pid - 1} S Tue Mar  3 09:05:01 2026 sleep 45\n`).join('')

  const strays = await new Reaper(home, { table: async () => parsePs(listing, listing) }).strays()

  expect(strays).toEqual([{ pid: pids[0], command: 'sleep 45' }])
})

test.skipIf(!hasLsof)('lsof runs once for the daemons of a scan, and never again for them', async () => {
  const pids = [(await startChild()).pid, (await startChild()).pid]
  const listing = pids.map((pid) => `${pid} 1 ${pid} S Tue Mar  3 09:05:01 2026 node\n`).join('')
  const reaper = new Reaper(scratchDir(), { table: async () => parsePs(listing, listing) })
  const started = []
  const onChild = ({ process }) => started.push(process)
  subscribe('child_process', onChild)
  onTestFinished(() => void unsubscribe('child_process', onChild))

  for (let scan = 0; scan < 5; scan++) expect(await reaper.strays()).toEqual([])

  expect(started.map(({ spawnargs }) => spawnargs)).toEqual([expect.arrayContaining(['lsof', pids.join()])])
})

test('the padded dates of macOS are read, and zombies left out', () => {
  const listing =
    '  7   1   7 Ss   Tue Mar  3 09:05:01 2026     node a\n  8   7   7 Z    Tue Mar  3 09:05:02 2026 (x)\n'

  expect(parsePs(listing, '')).toMatchObject([{ pid: 7, start: Date.UTC(2026, 2, 3, 9, 5, 1) }])
})

test('callers share the next scan, never one under way, and a failed scan does not spoil the next', async () => {
  const [begun, first] = [Promise.withResolvers(), Promise.withResolvers()]
  const scan = vi.fn(async () => ['fresh'])
  scan.mockImplementationOnce(() => begun.resolve() ?? first.promise)
  const table = shareScans(scan)
  const early = table()
  await begun.promise
  const late = Array.from({ length: 20 }, table)

  first.reject(new Error('failed'))

  await expect(early).rejects.toThrow('failed')
  expect(await Promise.all(late)).toEqual(Array(20).fill(['fresh']))
  expect(scan).toHaveBeenCalledTimes(2)
})
