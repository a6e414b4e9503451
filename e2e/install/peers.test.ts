// The ends of the ranges in `peerDependencies`, installed by npm, which refuses a conflict.
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { createConsumer } from '../../test/support/consumer.ts'

vi.setConfig({ testTimeout: 300_000, hookTimeout: 120_000 })

const { peerDependencies } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))
const oldest = (name) => `${name}@${/[\d.]+/.exec(peerDependencies[name])[0]}`
const newest = (name) => `${name}@${peerDependencies[name].split(' ').at(-1)}`

test.for([
  // That Vitest asks for at least this msw, and does not run on later versions of Vite 7.
  { node: 22, peers: [oldest('vitest'), 'msw@2.4.9', 'vite@7.1.11'] },
  { node: Number.parseInt(process.versions.node, 10), peers: [newest('vitest'), newest('msw')] },
])('on Node $node with $peers, init and the tests of a new project work', async ({ node, peers }) => {
  const { onNode, project, tarball, tools } = createConsumer()
  const run = await onNode(node)
  cpSync(new URL('../../fixtures/peers', import.meta.url), project, { recursive: true })
  expect((await run`node --version`).stdout).toMatch(`v${node}.`)

  await run`npm add --save-dev ${peers} ${tools.filter((tool) => /types/.test(tool))} ${await tarball()}`

  // CI never writes a golden trace.
  const asLocally = { reject: false, all: true, env: { CI: undefined } }
  const failed = await run(asLocally)`node_modules/.bin/vitest run --update --reporter=verbose`
  expect(failed.all).toMatch(/Tests +1 failed \| 6 passed \(7\)/)
  expect(failed.all).toMatch(
    /FAIL .*a failure on purpose.*Timeline:.*↳ troupe show test-results\/a-failure-on-purpose/s,
  )
  expect(existsSync(join(project, '__goldens__/turn.peers.test.ts.txt'))).toBe(true)

  rmSync(join(project, 'peers.test.ts'))
  await run`node_modules/.bin/troupe init --host dsh --plugin lib/intercom.js`
  expect((await run`npm run test:e2e`).stdout).toMatch(/Tests +1 passed \(1\)/)
  expect((await run`node_modules/.bin/tsc --listFiles`).stdout).toMatch(/e2e\/dsh\.test\.ts/)
})
