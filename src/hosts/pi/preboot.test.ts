import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { readRow } from '../../process/table.ts'
import { HOLD } from './preboot.ts'

test("a held process waits for its session, although pi's modules have opened stdin", async () => {
  const bin = join(scratchDir(), 'cli.js')
  writeFileSync(join(bin, '../index.js'), 'process.stdin')
  writeFileSync(bin, "process.stdin.on('data', (rest) => console.log(process.argv.slice(2).join(), String(rest)))")
  const held = execa(process.execPath, [HOLD, bin], { reject: false })
  await once(held.stdout, 'data')
  // By now it is blocked in its read, or has died of it.
  await expect.poll(async () => (await readRow(held.pid))?.isComputing() ?? false, { timeout: 10_000 }).toBe(false)

  held.stdin.end('one\nfor pi')

  expect(await held).toMatchObject({ stderr: '', stdout: expect.stringContaining('--session-id,one for pi') })
})
