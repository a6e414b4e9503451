import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { root } from '../test/support/nested-run.ts'

test('the committed files in e2e/ run strict, but for the first example of the docs', async () => {
  const { stdout: files } = await execa('git', ['ls-files', ':(glob)e2e/*.test.ts'], { cwd: root, lines: true })
  const lax = files.filter((file) => !readFileSync(join(root, file), 'utf8').includes("import './strict.ts'"))
  expect(lax).toEqual(['e2e/greet.test.ts'])
})
