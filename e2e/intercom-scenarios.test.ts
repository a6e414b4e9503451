import { dsh } from 'agent-troupe/dsh'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'

const host = dsh({ plugins: ['../fixtures/intercom/lib/dsh.js'], env: { INTERCOM_BUGS: process.env.INTERCOM_BUGS } })

test('the whole flow, as scenario modules inside the hosts', async ({ troupe }) => {
  const { planner, worker } = await troupe.spawn({
    planner: {
      host,
      scenario: './intercom-scenarios/planner.scenario.ts',
      script: [
        toolCall('intercom', { action: 'send', to: 'worker', message: 'build the parser' }),
        text('sent'),
        text('let me think'),
        text('thanks'),
      ],
    },
    worker: {
      host,
      scenario: './intercom-scenarios/worker.scenario.ts',
      script: [
        toolCall('intercom', { action: 'ask', to: 'planner', message: 'tabs or spaces?' }),
        text('spaces then'),
        toolCall('intercom', { action: 'send', to: 'planner', message: 'all green' }),
        text('done'),
      ],
    },
  })

  await worker.finished()
  await worker.kill()
  await planner.waitFor({ type: 'scenario.mark', name: 'mail queued' })
  await worker.restart()
  await Promise.all([planner.finished(), worker.finished()])

  await expect(planner).toHaveEvent({ type: 'output', text: '[e2e:planner] PASS' })
  await expect(worker).toHaveEventCount({ type: 'output', text: '[e2e:worker] PASS' }, 2)
})
