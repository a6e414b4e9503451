import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { isAlive } from '../../test/support/alive.ts'
import { runVitest, startVitest } from '../../test/support/nested-run.ts'
import { createTroupe } from '../index.ts'

const leftIn = (output) => {
  const started = [...output.matchAll(/^STARTED (\d+) (.*)$/gm)]
  expect(started).not.toEqual([])
  return started.filter(([, pid, home]) => isAlive(Number(pid)) || existsSync(home)).map(([line]) => line)
}

test('a file keeps the processes that are fit, says so in a failure, and leaves nothing', async () => {
  const { tests, output } = await runVitest(['reuse.case'])

  const failed = Object.entries(tests).filter(([, { status }]) => status === 'failed')
  expect(
    failed.map(([title]) => title),
    output,
  ).toEqual(['fails on a step that it leaves unused'])
  expect(failed[0][1].text).toMatch(/unused.*Kept: .*the process of a and the scratch home/s)
  expect(output.match(/agent-troupe warning: .*/g)).toEqual([
    "agent-troupe warning: With reuse: 'file', a starts afresh in each test, because toy cannot open a new session in a running process.",
    "agent-troupe warning: With reuse: 'file', no process is kept after a test that runs a in a folder behind a link, which must not be emptied.",
  ])
  expect(leftIn(output)).toEqual([])
}, 120_000)

test('a worker that is killed between two tests leaves nothing', async () => {
  const args = ['run', 'reuse.case', '--disableConsoleIntercept', '-t', '^(starts|dies with a process kept)$']
  const { all, exitCode } = await startVitest(args, { env: { DIE: '1' } })
  expect(exitCode).toBe(1)
  await expect.poll(() => leftIn(all), { timeout: 10_000 }).toEqual([])
})

test('reuse is refused where no file ends, and with any other value', async () => {
  await expect(createTroupe({ reuse: 'file' })).rejects.toThrow('only works for the `troupe` fixture')
  await expect(createTroupe({ reuse: true })).rejects.toThrow("'reuse' must be")
})
