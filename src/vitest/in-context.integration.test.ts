import { gate, repeat, text } from '../../mock-llm/index.ts'
import { failureOf, host } from '../../test/support/toy/toy.ts'
import { shownIn } from '../events/shown.ts'
import { createTroupe } from '../features/open-troupe.ts'
import { expect, test } from './index.ts'

const messageOf = async (assertion) => (await failureOf(Promise.resolve().then(assertion))).message

test('it counts in the latest request, and a failure shows the nearest text and its place', async () => {
  const troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host, script: [repeat(text('ok'))] } })
  const unprompted = await messageOf(() => expect(a).not.toHaveInContext('rules'))
  const first = await a.prompt('Keep the house-rules (all)')
  await a.prompt('More rules, and yet more rules')

  await expect(a).toHaveInContext('More rules', { times: 1 })
  await expect(a).toHaveInContext(/more rules/i, { times: 2 })
  await expect(first).toHaveInContext('rules (all)')
  await expect(first).not.toHaveInContext('More')
  const missing = await messageOf(() => expect(first).toHaveInContext('House rules'))
  const twice = await messageOf(() => expect(a).toHaveInContext(/ore rules/, { times: 1 }))
  await troupe.close().catch(() => {})

  expect(unprompted).toMatch(/^a has made no model request, so there is no context/)
  expect(missing).toMatch(/did not show its model 'House rules'.*Nearest text: +messages\[0\] \(user\): .*house-rules/s)
  expect(twice).toMatch(/^a showed its model \/ore rules\/ 2 times in request #1, not once/)
  expect(() => expect(first).toHaveInContext(/x*/)).toThrow('a RegExp that needs one')
})

test('with `until` it judges a request that is held', async ({ troupe }) => {
  const held = gate(text('ok'))
  const { a } = await troupe.spawn({ a: { host, script: [held] } })
  const turn = a.prompt('Wait here')

  await expect(a).toHaveInContext('Wait here', { until: held.arrived })

  held.release()
  await turn
})

test('the context is the system prompt, the messages with their calls, and the descriptions of tools', () => {
  const parameters = { type: 'object', properties: { path: { type: 'string', description: 'Where' } } }
  const messages = [{ role: 'assistant', text: 'Said', toolCalls: [{ args: { list: ['Given'] } }] }]

  const shown = shownIn({ system: 'Rules', messages, tools: [{ name: 'read', description: 'Reads', parameters }] })

  expect(shown.map(({ text }) => text)).toEqual(['Rules', 'Said', 'Given', 'Reads', 'Where'])
})
