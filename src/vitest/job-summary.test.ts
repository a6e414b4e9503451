import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { scratchDir } from '../../test/support/scratch.ts'
import { addToJobSummary } from './job-summary.ts'

const failed = (...texts) => ({
  header: { title: 'a test' },
  status: 'failed',
  records: texts.map((text, seq) => ({ type: 'failure', seq, t: seq, text })),
})

test('workers that write at once leave whole sections, one notice, and room for Vitest', async () => {
  const file = join(scratchDir(), 'summary.md')
  const earlier = `${'e'.repeat(300_000)}\n`
  writeFileSync(file, earlier)
  const script = `import { addToJobSummary } from '${new URL('../../dist/src/vitest/job-summary.js', import.meta.url)}'
    process.once('message', ({ file, trace }) => {
      for (let n = 0; n < 50; n++) addToJobSummary(file, trace, 'troupe show it')
      process.disconnect()
    })
    process.send('ready')`
  const workers = [1, 2, 3].map(() => execa(process.execPath, ['--input-type=module', '-e', script], { ipc: true }))
  await Promise.all(workers.map((worker) => worker.getOneMessage()))
  const trace = failed('語'.repeat(3000))
  await Promise.all(workers.flatMap((worker) => [worker.sendMessage({ file, trace }), worker]))

  const single = `${file}.single`
  addToJobSummary(single, trace, 'troupe show it')
  const section = readFileSync(single, 'utf8')
  const parts = readFileSync(file, 'utf8').replace(earlier, '').split(section)
  expect(parts.length - 1).toBe(Math.floor((768 * 1024 - earlier.length) / Buffer.byteLength(section)))
  expect(parts.join('').trim()).toBe("> More tests failed than fit in this summary. The job's log lists them all.")
})

test('one test with huge failures does not crowd out the others', () => {
  const file = join(scratchDir(), 'summary.md')
  addToJobSummary(file, failed(...Array(300).fill('x'.repeat(200_000))), 'troupe show first')
  addToJobSummary(file, failed('small'), 'troupe show second')

  expect(readFileSync(file, 'utf8').match(/troupe show \w+/g)).toEqual(['troupe show first', 'troupe show second'])
})

test('a diagram whose text is all escapes stays within the 50,000 characters that Mermaid draws', () => {
  const file = join(scratchDir(), 'summary.md')
  const said = { type: 'message.assistant', agent: 'a', text: '。'.repeat(60) }
  const records = Array.from({ length: 150 }, (_, seq) => ({ ...said, seq, t: seq }))
  addToJobSummary(file, { ...failed(), records }, 'troupe show it')
  const [, diagram] = /```mermaid\n([^`]*)/.exec(readFileSync(file, 'utf8'))

  expect(diagram.length).toBeLessThan(50_000)
  expect(diagram).toContain(`${150 - diagram.match(/Note over a0/g).length} earlier steps are left out`)
})
