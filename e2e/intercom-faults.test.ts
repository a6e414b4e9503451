// The examples of docs/process-faults.md, on the intercom.
import { repeat, text } from 'agent-troupe/mock-llm'
import { test as base, expect } from 'agent-troupe/vitest'
import { isQuick } from './hosts/selection.ts'
import { messages } from './intercom-messages.ts'
import { intercomSystem } from './intercom-system.ts'

const test = base.extend({ troupeOptions: { messages } }).skipIf(isQuick)
const system = intercomSystem()
const { host } = system.agents.alice

test('messages outlive a failed start, a cut and a torn journal', async ({ troupe }) => {
  // #region intercept
  troupe.intercept('connections', 'files')
  const broker = troupe.helper('broker', /broker.main\.js$/)
  const { planner, worker } = await troupe.spawn({ planner: { host }, worker: { host, script: [repeat(text('ok'))] } })
  // #endregion
  await system.setup({ planner, worker })

  await broker.failNextStart()
  await broker.kill()
  await planner.callTool('intercom', { action: 'send', to: 'worker', message: 'one' })
  await expect(worker).toHaveEvent({ type: 'message.user', text: /one/ })

  // #region cut
  await broker.delay(60_000, { agent: 'worker' })
  await planner.callTool('intercom', { action: 'send', to: 'worker', message: 'two' })
  await broker.cut({ agent: 'worker' })
  await broker.heal()
  await expect(worker).toHaveEvent({ type: 'message.user', text: /two/ })
  // #endregion

  // #region crash
  await broker.crashOnNextWrite('journal.json')
  await planner.callTool('intercom', { action: 'send', to: 'worker', message: 'three' })
  await expect(troupe).toKeepGuarantees(['delivery', 'noDuplicates'])
  // #endregion

  await expect(troupe).toHaveEventsInOrder(['failStart', 'cut', 'torn'].map((kind) => ({ type: 'fault', kind })))
})
