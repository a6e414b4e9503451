// A second mock on loopback plays the provider.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { dsh } from 'agent-troupe/dsh'
import { reasoning, reply, startMockLlm, text, toolCall, when } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { afterAll, beforeAll, describe, onTestFinished, vi } from 'vitest'
import { isQuick } from './hosts/selection.ts'

let dir = ''
beforeAll(() => {
  dir = mkdtempSync(join(tmpdir(), 'recordings-'))
})
afterAll(() => rmSync(dir, { recursive: true }))

/** The options of an agent that records from a provider with these answers, or replays that recording. */
async function modelFor(mode, file, answers) {
  const record = join(dir, file)
  onTestFinished(() => void vi.unstubAllEnvs())
  vi.stubEnv('TROUPE_LIVE', mode === 'live' ? '1' : undefined)
  if (mode === 'replayed') return { script: record }

  const provider = await startMockLlm({ script: answers })
  onTestFinished(provider.close)
  vi.stubEnv('TROUPE_LIVE_BASE_URL', provider.url)
  vi.stubEnv('TROUPE_LIVE_API_KEY', 'made-up-0123456789')
  vi.stubEnv('TROUPE_LIVE_BUDGET', '1')
  vi.stubEnv('TROUPE_LIVE_LEDGER', `${record}.jsonl`)
  return { live: { model: 'claude-sonnet-5', effort: 'low', record } }
}

// Each replay needs the recording of the test before it.
describe.skipIf(isQuick)('record, then replay', { shuffle: false }, () => {
  test.for(['live', 'replayed'])('dsh with a child session, %s', async (mode, { troupe }) => {
    const ticketIn = (text) => /ticket (\w+)/.exec(text)[1]
    const notes = join(troupe.home, 'work/lead/notes')
    const model = await modelFor(mode, 'lead.yaml', [
      toolCall('bash', { command: 'echo ticket $(od -An -N8 -tx8 /dev/urandom)', description: 'Open a ticket' }),
      ({ toolResults }) =>
        reply(
          reasoning('A helper can do this.'),
          toolCall('subagent', {
            description: 'File it',
            prompt: `File ticket ${ticketIn(toolResults[0].text)} in ${notes}`,
            run_in_background: false,
          }),
        ),
      when(
        /^File ticket/,
        (request) => toolCall('write', { file_path: notes, content: ticketIn(request.text) }),
        text('Filed'),
      ),
      text('All done'),
    ])
    const { lead } = await troupe.spawn({ lead: { host: dsh(), permissions: 'allow', ...model } })

    expect((await lead.prompt('Have a helper do this: File ticket <id> in notes')).text).toBe('All done')

    const opened = await lead.waitFor({ type: 'tool.result', name: 'bash' })
    expect(readFileSync(notes, 'utf8')).toBe(ticketIn(opened.text))
    await expect(troupe).toMatchGoldenTrace('child', {
      prevents: 'a replay behaves unlike the run that it was recorded from',
      fields: { 'tool.call': ['name', 'args.file_path'], 'message.assistant': ['text'] },
    })
    const ledger = readFileSync(join(dir, 'lead.yaml.jsonl'), 'utf8').trim().split('\n')
    const costs = ledger.map((line) => JSON.parse(line)).filter(({ cost }) => cost > 0)
    expect([costs.length, new Set(costs.map(({ session }) => session)).size]).toEqual([5, 2])
  })

  test.for(['live', 'replayed'])("dsh that addresses a peer's session, %s", async (mode, { troupe }) => {
    const host = dsh({ profile: 'minimal', plugins: ['../fixtures/intercom/lib/dsh.js'] })
    const { worker } = await troupe.spawn({ worker: { host, script: [text('on it')] } })
    const send = toolCall('intercom', { action: 'send', to: worker.session, message: 'build it' })
    const { planner } = await troupe.spawn({
      planner: { host, ...(await modelFor(mode, 'peer.json', [send, text('sent')])) },
    })
    await worker.callTool('intercom', { action: 'list' })

    await planner.prompt('Hand it over')

    await expect(worker).toHaveEvent({ type: 'message.user', text: /build it/ })
  })
})
