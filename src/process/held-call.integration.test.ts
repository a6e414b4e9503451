import { readFileSync } from 'node:fs'
import { command } from '../hosts/command/index.ts'
import { expect, test } from '../vitest/index.ts'
import { hasProc, readRow } from './table.ts'

const WAIT = { timeout: 10_000 }

test.runIf(hasProc)('a process that sleeps until its warden answers is still computing', async ({ troupe }) => {
  const { sh } = await troupe.spawn({ sh: { host: command({ command: 'sh' }) } })
  const row = await readRow(sh.pid)
  const stateOf = (pid) => /\) (\w)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))[1]
  await expect.poll(row.isComputing, WAIT).toBe(false)

  process.kill(row.parent, 'SIGSTOP')
  try {
    await expect.poll(() => stateOf(row.parent), WAIT).toBe('T')
    await sh.write('echo next; : > file')
    await sh.waitFor({ type: 'output', text: 'next' })
    await expect.poll(() => stateOf(sh.pid), WAIT).toBe('S')

    expect(row.isComputing()).toBe(true)
  } finally {
    process.kill(row.parent, 'SIGCONT')
  }
  await expect.poll(row.isComputing, WAIT).toBe(false)
})
