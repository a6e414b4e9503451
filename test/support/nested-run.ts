import { readFileSync } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'

export const root = fileURLToPath(new URL('../..', import.meta.url))

const VITEST = join(root, 'node_modules/vitest/vitest.mjs')

/** Starts Vitest on this repository's nested cases or end-to-end tests. */
export function startVitest(args, { env = {}, config = 'fixtures/nested/vitest.config.ts', ...options } = {}) {
  const outer = Object.entries(process.env).filter(
    ([name]) => !/^(VITEST|TROUPE_(DEBUG|KEEP|TRACE)|GITHUB_)/.test(name),
  )
  return execa(process.execPath, [VITEST, '--config', config, ...args], {
    cwd: root,
    env: {
      ...Object.fromEntries(outer),
      NO_COLOR: '1',
      TROUPE_TRACE_DIR: join(root, '.cache', 'nested-traces'),
      ...env,
    },
    extendEnv: false,
    all: true,
    reject: false,
    ...options,
  })
}

/** Runs it to the end. `tests` has each test's status and error text by its title. */
export async function runVitest(args, env = {}) {
  const dir = await mkdtemp(join(tmpdir(), 'nested-report-'))
  try {
    const file = join(dir, 'report.json')
    const { exitCode, all } = await startVitest(
      ['run', '--reporter=default', '--reporter=json', `--outputFile=${file}`, ...args],
      { env },
    )
    const results = JSON.parse(readFileSync(file, 'utf8')).testResults.flatMap((result) => result.assertionResults)
    // Of tests that share a title, the one that ran is kept.
    results.sort((a, b) => (b.status === 'skipped') - (a.status === 'skipped'))
    const tests = Object.fromEntries(
      results.map(({ title, status, failureMessages }) => [
        title,
        { status, errors: failureMessages, text: failureMessages.join('\n') },
      ]),
    )
    return { exitCode, output: all, tests }
  } finally {
    await rm(dir, { recursive: true })
  }
}
