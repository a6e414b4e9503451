import { gate, repeat, text } from '../../mock-llm/index.ts'
import { failureOf } from '../../test/support/toy/toy.ts'
import { toyWorker as host } from '../../test/support/toy/worker-host.ts'
import { troupeInternals } from '../core/internals.ts'
import { command } from '../hosts/command/index.ts'
import { hasProc } from '../process/table.ts'
import { expect, test } from '../vitest/index.ts'

const TRIES = Number(process.env.REST_TRIES ?? 3)

/** Each line that the test writes to `boss` is a prompt for `alice`. */
function spawnPair(troupe, options) {
  return troupe.spawn({
    boss: { host: command({ command: 'sh', args: ['-c', 'cat | toy --stay'] }) },
    alice: { host, spawnedBy: 'boss', script: [repeat(text('ok'))], ...options },
  })
}

test.for([
  ['is still booting', { BOOT_MS: '700' }],
  ['runs a hook before its model', { HOOK: 'sleep 0.7' }],
  ['sleeps on a prompt that it has read', { DELAY_MS: '700' }],
])('a worker that %s is not at rest', async ([, env], { troupe }) => {
  const { boss, alice } = await spawnPair(troupe, { env })
  await boss.write('task')
  const error = await failureOf(expect(alice).not.toHaveEvent({ type: 'message.assistant' }))
  expect(error.message).toMatch(/alice logged .* and should not have/)
})

test('a worker is at rest while it waits, and not with a prompt that it has read', {
  timeout: 30_000 + TRIES * 3000,
}, async ({ troupe }) => {
  const { boss, alice } = await spawnPair(troupe, { env: { DELAY_MS: '50' } })
  // Without /proc, a worker is never at rest before its first turn.
  if (hasProc) await expect(alice).not.toHaveEvent({ type: 'turn.start' })

  for (let count = 1; count <= TRIES; count++) {
    await boss.write(`task ${count}`)
    // A false pass: the prompt is on its way, so its turn must not be missed.
    await expect(alice).not.toHaveEvent({ type: 'message.user', text: 'no such task' })
    expect(alice.events.filter(({ type }) => type === 'turn.end')).toHaveLength(count)
  }
  await expect(alice).toHaveEventCount({ type: 'turn.start', from: 'boss', phase: 1 }, TRIES)
})

test('a worker in a turn is not at rest, and the failure says so', async ({ troupe }) => {
  const held = gate(text('late'))
  const { boss, alice } = await spawnPair(troupe, { script: [held] })
  await boss.write('task')
  await held.arrived
  const error = await failureOf(expect(alice).not.toHaveEvent({ type: 'tool.call' }, { timeout: 500 }))
  expect(error.message).toContain('alice is in a turn')
})

test("a worker's boot does not count against a wait", async ({ troupe }) => {
  const { boss, alice } = await spawnPair(troupe, { env: { BOOT_MS: '2500' } })
  await boss.write('task')
  await alice.waitFor({ type: 'process.start' })
  // The option `timeout` would count boots, as it does for any agent.
  const internals = troupeInternals(troupe)
  internals.options = { ...internals.options, timeout: 2000 }
  await expect(alice).toHaveEvent({ type: 'message.assistant' })
})
