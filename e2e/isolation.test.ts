import { once } from 'node:events'
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { dsh } from 'agent-troupe/dsh'
import { expect, test } from 'agent-troupe/vitest'
import { execa } from 'execa'
import { contentsOf, decoyEnv, plantDecoys } from '../test/support/decoys.ts'
import { cacheDir } from '../test/support/host-cache.ts'
import { root } from '../test/support/nested-run.ts'
import { scratchDir } from '../test/support/scratch.ts'

/** A project that has its own copy of this package. */
function makeProject(dir) {
  const copy = (from, to) => cpSync(join(root, from), join(dir, to), { recursive: true })
  copy('fixtures/isolation/decoys.case.js', 'decoys.case.js')
  for (const file of ['inspect.js', 'greet.scenario.js']) copy(`fixtures/isolation/${file}`, `C# 100%/${file}`)
  for (const path of ['lib', 'package.json']) copy(`fixtures/intercom/${path}`, `C# 100%/intercom/${path}`)
  for (const path of ['dist', 'pins', 'package.json']) copy(path, `node_modules/agent-troupe/${path}`)
  for (const name of readdirSync(join(root, 'node_modules')).filter((name) => !name.startsWith('.'))) {
    symlinkSync(join(root, 'node_modules', name), join(dir, 'node_modules', name), 'junction')
  }
  writeFileSync(join(dir, 'package.json'), '{ "type": "module" }')
  writeFileSync(join(dir, 'vitest.config.js'), "export default { test: { include: ['*.case.js'] } }")
}

test('nothing leaks in, with awkward paths, an awkward test name and an empty PATH', async () => {
  const base = scratchDir()
  const home = join(base, 'decoy-home')
  const tmp = join(base, 'repository', 'long tmp '.padEnd(200, 'x'))
  const project = join(base, 'checkout', 'mon projet été')
  plantDecoys(home, 'home')
  plantDecoys(join(base, 'repository'), 'above-tmp')
  plantDecoys(join(base, 'checkout'), 'above-test')
  mkdirSync(tmp)
  makeProject(project)
  const before = contentsOf(home)

  const { exitCode, all } = await execa(process.execPath, [join(root, 'node_modules/vitest/vitest.mjs'), 'run'], {
    cwd: project,
    env: {
      ...decoyEnv(home),
      TMPDIR: tmp,
      // The home has to stay among the decoys.
      TROUPE_FALLBACK_TMPDIR: tmp,
      PATH: '',
      PASSED_ON: 'yes',
      NO_COLOR: '1',
      TROUPE_CACHE_DIR: cacheDir(),
      DSH_BIN: process.env.DSH_BIN,
      // Vitest keeps a file of its own there.
      XDG_DATA_HOME: join(base, 'decoy-data'),
    },
    extendEnv: false,
    all: true,
    reject: false,
  })

  expect(all).toMatch(/Tests +1 passed/)
  expect(exitCode).toBe(0)
  expect(contentsOf(home)).toEqual(before)
})

const canStandIn = process.platform === 'linux' && process.allowedNodeEnvironmentFlags.has('--use-env-proxy')

test.runIf(canStandIn)("a plugin's request to an outside service is refused", async ({ troupe, onTestFinished }) => {
  let connections = 0
  const outside = createServer((socket) => socket.destroy()).on('connection', () => connections++)
  await once(outside.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void outside.close())
  // A reserved name, which only the agent's proxy gets to see.
  const address = `outside.invalid:${outside.address().port}`
  const host = dsh({ plugins: ['../fixtures/isolation/inspect.js'] })
  const { agent } = await troupe.spawn({ agent: { host, allowRefusedNetwork: true } })

  const { details } = await agent.callTool('download', { url: `https://${address}/latest` })

  await expect(agent).toHaveEventCount({ type: 'network.refused', address }, 1)
  expect([details.ok, connections]).toEqual([false, 0])
})
