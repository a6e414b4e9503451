import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { root, runVitest } from '../../test/support/nested-run.ts'

test("the top frame of each kind of failure is the user's line", async () => {
  const lines = readFileSync(join(root, 'fixtures/nested/source-lines.case.ts'), 'utf8').split('\n')

  const { tests } = await runVitest(['source-lines.case.ts'])

  const blamed = Object.values(tests).map(({ text }) => {
    const top = /^ +at .*/m.exec(text)[0]
    return lines[/source-lines\.case\.ts:(\d+)/.exec(top)?.[1] - 1]?.split('// ')[1] ?? top
  })
  expect(blamed).toEqual(Object.keys(tests))
  expect(blamed).toHaveLength(6)
})
