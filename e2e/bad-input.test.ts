import { createTroupe } from 'agent-troupe'
import { dsh } from 'agent-troupe/dsh'
import { expect, test } from 'agent-troupe/vitest'
import { isAlive } from '../test/support/alive.ts'

test.for([
  ['a missing host', { bin: '/no/such/dsh' }, /dsh is not at .*where the bin option points[\s\S]*troupe install dsh/],
  [
    'a missing plugin',
    { plugins: ['./nope.js'] },
    /The plugin '.\/nope.js' does not exist\. Correct the path, or build it/,
  ],
  [
    'a plugin that throws',
    { plugins: ['../fixtures/dsh-plugins/throws.js'] },
    /bad \(dsh\) did not start[\s\S]*throws\.js failed to load: the database is not configured[\s\S]*throws\.js:2[\s\S]*Fix:/,
  ],
  [
    'a plugin that waits for an unknown service',
    { plugins: ['../fixtures/dsh-plugins/needs-service.js'] },
    /needs-service\.js needs a service that nothing provides: warpDrive[\s\S]*Fix:/,
  ],
])('%s fails the spawn with the cause, and leaves no process', async ([, options, cause], { troupe }) => {
  await expect(troupe.spawn({ good: { host: dsh() }, bad: { host: dsh(options) } })).rejects.toThrow(cause)

  const pids = troupe.events.filter(({ type }) => type === 'process.start').map(({ pid }) => pid)
  expect(pids.filter(isAlive)).toEqual([])
})

test('an ES module in a CommonJS package gets the fix', async ({ troupe }) => {
  const files = { 'package.json': '{ "type": "commonjs" }', 'plugin.js': 'export function apply() {}' }
  const host = dsh({ profile: 'minimal', plugins: [`${troupe.home}/work/agent/plugin.js`] })

  await expect(troupe.spawn({ agent: { host, files } })).rejects.toThrow(/Fix: +Set "type": "module"/)
})

test('the broker that a plugin started is gone after close()', async () => {
  await using troupe = await createTroupe()
  const host = dsh({ plugins: ['./fixtures/intercom'], env: { INTERCOM_IDLE_MS: '600000' } })
  const { agent } = await troupe.spawn({ agent: { host } })
  const { brokerPid } = (await agent.callTool('intercom', { action: 'status' })).details
  await agent.kill()
  expect(await troupe.strays()).toMatchObject([
    { pid: brokerPid, agent: 'agent', command: expect.stringContaining('broker') },
  ])

  await troupe.close()

  expect(isAlive(brokerPid)).toBe(false)
})
