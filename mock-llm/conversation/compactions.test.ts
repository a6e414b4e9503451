import { expect, test } from 'vitest'
import { fault, text, when } from '../index.ts'
import { setUp } from '../testing/client.ts'
import { ASK } from '../testing/vendors.ts'

test.for([
  ['nothing', [text('a')], true],
  ['scripted usage', [text('a', { usage: { input: 190_000 } })], false],
  ['an overflow', [fault.contextOverflow()], false],
  ['its own step', [text('a'), when({ side: 'compaction' }, text('summary'))], false],
])('a compaction after %s in the script: named in the failure', async ([, steps, isNamed]) => {
  const { post, llm, events } = await setUp([...steps, when('never', text('unused'))])
  await post(ASK.responses, '/responses')
  await post(ASK.responses, '/responses/compact')
  const unused = await Promise.resolve()
    .then(llm.verify)
    .catch((error) => error)
  await post(ASK.responses, '/responses')
  const unscripted = events.find(({ type }) => type === 'failure').error

  for (const { message } of [unused, unscripted]) {
    expect(message.includes('compacted its conversation in requests[1]')).toBe(isNamed)
  }
})
