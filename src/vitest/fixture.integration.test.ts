import { existsSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { isAlive } from '../../test/support/alive.ts'
import { root, runVitest, startVitest } from '../../test/support/nested-run.ts'

describe('a run of the fixture', () => {
  let run: Awaited<ReturnType<typeof runVitest>>
  beforeAll(async () => {
    run = await runVitest(['fixture.case'])
  }, 120_000)

  test.for([
    'concurrent 1',
    'concurrent 2',
    'concurrent 3',
    'extended',
    'retried',
    'took three attempts',
    'default timeout',
    'warns',
    'was annotated',
  ])('%s passes', (title) => {
    expect(run.tests[title].status, run.tests[title].text).toBe('passed')
  })

  test('a skipped test is not held to its script', () => {
    expect(run.tests.skips.status).toBe('skipped')
  })

  test.for([
    ['own failure', [/my own error/]],
    ['unscripted', [/surprise/]],
    ['crash', [/never returned from callTool[\s\S]*the toy broke[\s\S]*fixture\.case\.ts:\d+/]],
    ['hidden crash', [/my own error/, /a died of SIGKILL/]],
    ['times out', [/Test timed out/, /\nThe test timed out first/]],
    ['forgets to await', [/Put `await` before this call/]],
    ['forgets to await, and fails early', [/a logged .* and should not have/]],
    ['forgets to await an exploration', [/system/i]],
  ])('%s fails with each cause once', ([title, causes]) => {
    expect(run.tests[title].errors).toEqual(causes.map((cause) => expect.stringMatching(cause)))
  })

  test('prints a warning', () => {
    expect(run.output).toMatch(/agent-troupe warning: .*status is always one of/)
  })

  test('is quiet about its children, and leaves no rejection unhandled', () => {
    expect(run.output).not.toMatch(/a line of output|Unhandled/)
  })
})

test('TROUPE_DEBUG mirrors output, and TROUPE_KEEP keeps the home', async ({ onTestFinished }) => {
  const { output } = await runVitest(['fixture.case', '-t', 'prints'], { TROUPE_DEBUG: '1', TROUPE_KEEP: '1' })
  const [, home] = /the scratch home stays at (.*)/.exec(output)
  onTestFinished(() => rmSync(home, { recursive: true }))

  expect(output).toContain('[talker] a line of output')
  expect(existsSync(join(home, 'work', 'talker'))).toBe(true)
})

test('in watch mode each run has a troupe of its own, which is gone between runs', async () => {
  const vitest = startVitest(['watch', 'watch.case'], { stdin: 'pipe' })
  const runs = []
  try {
    for await (const line of vitest.iterable({ from: 'all' })) {
      const [, home, pid] = /^ran in (.*) as (\d+)/.exec(line) ?? []
      if (home) runs.push({ home, pid: Number(pid) })
      if (!/(Waiting|Watching) for file changes/.test(line)) continue
      expect(line).toContain('PASS')
      expect([existsSync(runs.at(-1).home), isAlive(runs.at(-1).pid)]).toEqual([false, false])
      if (runs.length === 2) vitest.kill()
      else utimesSync(join(root, 'fixtures/nested/watch.case.ts'), new Date(), new Date())
    }
  } finally {
    vitest.kill()
  }
  expect(new Set(runs.map(({ home }) => home)).size).toBe(2)
})
