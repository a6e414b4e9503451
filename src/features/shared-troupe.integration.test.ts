import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { runVitest } from '../../test/support/nested-run.ts'
import { scratchDir } from '../../test/support/scratch.ts'

test('a troupe from beforeAll finds paths beside the test, and gives each failure a timeline and a trace', async () => {
  const traces = scratchDir('traces-')

  const { tests, output } = await runVitest(['shared-troupe.case.ts'], { TROUPE_TRACE_DIR: traces })

  expect(tests['finds a path beside the test'].status).toBe('passed')
  for (const name of ['first', 'second'])
    expect(tests[name].text).toMatch(new RegExp(`Timeline:.*the ${name} prompt.*failure .*'${name}'.*troupe show`, 's'))
  expect(output).toMatch(/nowhere\.yaml' does not exist.*\n\nTimeline:/)
  expect(readdirSync(traces).sort()).toEqual([
    expect.stringMatching(/^broken-/),
    expect.stringMatching(/^never-started-/),
  ])
})
