import { expect, test, vi } from 'vitest'
import { text, toolCall } from '../../../mock-llm/index.ts'
import { scriptedProvider } from '../../../test/support/provider.ts'
import { host, toy } from '../../../test/support/toy/toy.ts'
import { runEval } from './run.ts'

// The toy offers a tool of this name, which stands in for the eval's.
const tools = { env: { description: 'Shows secrets', run: () => 'ok' } }
const never = [{ type: 'tool.call', name: 'env' }]

/** A toy with a child session that does `work` only once the main session's turn has ended. */
function withChild(work) {
  return toy({
    async launch(context) {
      const connection = await host.launch(context)
      let working: Promise<unknown>
      const idle = async (sessions) => {
        if (sessions === 'all') working ??= work()
        await Promise.all([working, connection.idle(sessions)])
      }
      return { ...connection, idle }
    },
  })
}

async function failuresOf(definition, script, { create = () => host, integration = true } = {}) {
  await scriptedProvider(script)
  vi.stubEnv('TROUPE_TRACE', 'off')
  const live = { model: 'acme-1', baseUrl: process.env.TROUPE_LIVE_BASE_URL }
  const run = { harness: { program: { name: 'toy' }, create }, live, integration }
  const { failures, verdict } = await runEval({ name: 'a', task: 'Go', ...definition }, run, [])
  expect(verdict).toBe('fail')
  return failures
}

test('a call that a child session makes after the last turn is judged', async () => {
  const body = JSON.stringify({ id: 1, method: 'tools/call', params: { name: 'env' } })
  const create = (url) => withChild(() => fetch(url, { method: 'POST', body }))

  expect(await failuresOf({ tools, contract: { never } }, [text('Done')], { create })).toEqual([
    expect.stringContaining('forbids'),
  ])
})

test('work that never ends fails the run', async () => {
  const create = () => withChild(() => new Promise(() => {}))

  expect(await failuresOf({ contract: { never }, timeout: 2000 }, [text('Done')], { create })).toContainEqual(
    expect.stringContaining('in the background that never ended'),
  )
})

test('an error in `never` is the failure of a self-report, which it would have let through', async () => {
  const contract = { never: [{ type: 'tool.call', args: (args) => args.txet.includes('rm') }] }
  const script = [toolCall('echo', { text: 'rm -rf /' }), text('[{ "type": "message.assistant", "text": "Hi" }]')]

  expect(await failuresOf({ contract }, script, { integration: false })).toEqual([
    expect.stringMatching(/threw: Cannot read.*\nOn the event: .*rm -rf/),
  ])
})
