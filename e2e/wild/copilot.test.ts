// GitHub's Copilot CLI has no adapter here. acp() runs it as it is published.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { acp } from 'agent-troupe/acp'
import { gate, httpError, repeat, text, toolCall, when } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { afterAll } from 'vitest'
import { wildPackage } from '../../test/support/wild.ts'

const folder = await wildPackage('copilot', `@github/copilot-${process.platform}-${process.arch}`)
const bin = join(folder, process.platform === 'win32' ? 'copilot.exe' : 'copilot')

// Over ACP, Copilot takes only MCP servers that have an address.
const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1' },
  }),
  'tools/list': () => ({ tools: [{ name: 'save', description: 'Saves a note', inputSchema: { type: 'object' } }] }),
  'tools/call': (params) => ({ content: [{ type: 'text', text: `saved ${params.arguments.text}` }] }),
}
const notes = createServer(async (request, response) => {
  if (request.method !== 'POST') return response.writeHead(405).end()
  const { id, method, params } = await json(request)
  if (id === undefined) return response.writeHead(202).end()
  const answer = results[method] ? { result: results[method](params) } : { error: { code: -32601, message: method } }
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }))
}).listen(0, '127.0.0.1')
await once(notes, 'listening')
afterAll(() => void notes.close())
const url = `http://127.0.0.1:${notes.address().port}/mcp`

// #region host
const host = acp({
  name: 'copilot',
  command: bin,
  args: ['--acp', '--no-auto-update'],
  env: ({ llmUrl }) => ({
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: `${llmUrl}/v1`,
    COPILOT_MODEL: 'mock',
  }),
  mcpServers: { notes: { url } },
  mcpTool: (server, tool) => `${server}-${tool}`,
  ignoreText: /\s*<(current_datetime|system_reminder)>.*?<\/\1>\s*/gs,
})
// #endregion

test('Copilot CLI uses tools, asks, is interrupted, fails a turn and restarts', { timeout: 120_000 }, async ({
  troupe,
}) => {
  const busy = gate(text('never said'))
  const save = host.mcpTool('notes', 'save')
  const touch = { command: 'touch made && ls', description: 'Make a file' }
  const script = [toolCall(save, { text: 'milk' }), toolCall('bash', touch), text('first answer'), busy]
  const { agent } = await troupe.spawn({ agent: { host, script, permissions: 'allow' } })
  const { session } = agent

  const turn = await agent.prompt('Note it down')
  await expect(turn.events).toHaveEventsInOrder([
    { type: 'tool.call', name: save, args: { text: 'milk' } },
    { type: 'tool.result', name: save, text: 'saved milk', isError: false },
    { type: 'tool.call', name: 'bash', args: touch },
    { type: 'permission.ask', tool: 'bash' },
    { type: 'tool.result', name: 'bash', text: /^made$/m, isError: false },
    { type: 'message.assistant', text: 'first answer' },
  ])

  const slow = agent.prompt('Take your time')
  await busy.arrived
  await agent.interrupt()
  expect((await slow).status).toBe('interrupted')

  await agent.kill()
  await agent.restart()
  agent.llm.add(text('second answer'))
  expect([(await agent.prompt('Go on')).text, agent.session]).toEqual(['second answer', session])
  expect(agent.llm.requests.at(-1).messages.map(({ text }) => text)).toContain('first answer')
  await expect(agent).toHaveEventCount({ type: 'message.assistant', text: 'first answer' }, 1)

  agent.llm.add(when('Fail now', repeat(httpError(400, { message: 'scripted failure' }))))
  await expect(agent.prompt('Fail now')).rejects.toThrow(/scripted failure/)
})
