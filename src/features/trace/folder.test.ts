import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { Redactor } from '../../sandbox/redact.ts'
import { readTrace } from './read.ts'
import { TraceWriter } from './writer.ts'

const start = (dir, title) => new TraceWriter(dir, { title, described: false }, new Redactor({}))
const titleOf = async ({ file }) => (await readTrace(file)).header.title

/** The trace of a run in another process. */
function plant(dir, pid) {
  const writer = start(dir, 'other')
  writer.close({ keep: true })
  writeFileSync(writer.file, readFileSync(writer.file, 'utf8').replace(`"pid":${process.pid}`, `"pid":${pid}`))
  return writer
}

test('runs of one test at once each have their own trace, and the next run replaces them all', async () => {
  const dir = join(scratchDir(), 'test-abcdef')
  const [passing, failing, alsoFailing] = ['passing', 'failing', 'also failing'].map((title) => start(dir, title))
  passing.close({ keep: false })
  for (const writer of [failing, alsoFailing]) writer.close({ keep: true })
  expect([await titleOf(failing), await titleOf(alsoFailing)]).toEqual(['failing', 'also failing'])

  start(dir, 'next').close({ keep: true })

  expect(readdirSync(dirname(dir), { recursive: true })).toEqual(['test-abcdef', join('test-abcdef', 'trace.jsonl')])
})

test('the trace of a process that still runs is left alone', async () => {
  const dir = join(scratchDir(), 'test-abcdef')
  const other = plant(dir, process.ppid)

  const own = start(dir, 'own')
  own.close({ keep: false })

  expect([own.dir, await titleOf(other)]).toEqual([`${dir}-2`, 'other'])
})

test("the trace of a process that has ended is replaced, and the user's files beside it stay", async () => {
  const dir = join(scratchDir(), 'test-abcdef')
  plant(dir, spawnSync(process.execPath, ['-v']).pid)
  mkdirSync(join(dir, 'screenshots'))

  const own = start(dir, 'own')
  own.close({ keep: true })

  expect([own.dir, await titleOf(own), readdirSync(dir)]).toEqual([dir, 'own', ['screenshots', 'trace.jsonl']])
})
