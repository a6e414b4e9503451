import { describe, expect, test, vi } from 'vitest'
import { createConsumer } from '../../test/support/consumer.ts'

// With an empty store a test includes downloads, and its clean-up removes the thousands of files that npm copied.
vi.setConfig({ testTimeout: 300_000, hookTimeout: 120_000 })

// peers.test.ts has npm install the tarball.
const FORMS = { npm: ['gitUrl'], pnpm: ['tarball', 'gitUrl'] }

describe.for(Object.keys(FORMS))('with %s', (manager) => {
  test.for(FORMS[manager])("a new project installs the %s and runs the README's example", async (form) => {
    const consumer = createConsumer()
    const { run, tools } = consumer
    const source = await consumer[form]()
    const allow = manager === 'pnpm' && form === 'gitUrl' ? [`--allow-build=agent-troupe@${source}`] : []

    await run`${manager} add --save-dev --prefer-offline ${allow} ${tools} ${source}`

    expect((await run`node_modules/.bin/troupe install dsh`).stdout).toContain('is already installed')
    expect((await run`node_modules/.bin/tsc --listFiles`).stdout).toMatch(/misuse\.ts.*readme\.test\.ts/s)
    const { stdout } = await run`node_modules/.bin/vitest run --reporter=verbose`
    expect(stdout).toContain('✓ readme.test.ts >')
    expect(stdout).toMatch(/Tests +3 passed \(3\)/)
  })
})

test('publint and attw pass the tarball, and name an `exports` entry that is broken', async () => {
  const { lint, tarball, withExports } = createConsumer()
  const sound = await tarball()

  for (const { exitCode, all } of Object.values(await lint(sound))) expect(exitCode, all).toBe(0)

  expect(await lint(await withExports(sound, { './dsh': './dist/src/hosts/dsh/gone.js' }))).toMatchObject({
    publint: { exitCode: 1, all: expect.stringMatching(/exports\["\.\/dsh"\].*gone\.js.*does not exist/) },
    attw: {
      exitCode: 1,
      all: expect.stringMatching(/"agent-troupe\/dsh"\s+.*node16 \(from ESM\): 💀 Resolution failed/s),
    },
  })
})
