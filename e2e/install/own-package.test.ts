import { expect, test } from 'vitest'
import { createConsumer } from '../../scripts/testing/consumer.ts'

// With an empty pnpm store this includes downloads.
const options = { timeout: 180_000 }

test('installed from a tarball, it works in a project with no Vitest config', options, async () => {
  const { run, tools, tarball } = createConsumer()

  await run`pnpm add --save-dev --prefer-offline ${tools} ${await tarball()}`

  await expectItWorks(run)
})

test('installed from a git URL, it works in a project with no Vitest config', options, async () => {
  const { run, tools, gitUrl } = createConsumer()
  const url = await gitUrl()

  await run`pnpm add --save-dev --prefer-offline --allow-build=agent-troupe@${url} ${tools} ${url}`

  await expectItWorks(run)
})

async function expectItWorks(run) {
  expect((await run`node_modules/.bin/troupe install dsh`).stdout).toContain('is already installed')
  expect((await run`node_modules/.bin/tsc --listFiles`).stdout).toMatch(/misuse\.ts.*relay\.test\.ts/s)
  expect((await run`node_modules/.bin/vitest run`).stdout).toMatch(/Tests +1 passed \(1\)/)
}
