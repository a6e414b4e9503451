import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { acp } from 'agent-troupe/acp'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'

const puppet = (plan, options = {}) => acp({ command: './testing/puppet.js', args: [JSON.stringify(plan)], ...options })
const says = (text) => ({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } })
const turn = (...updates) => ({ 'session/prompt': { updates, result: { stopReason: 'end_turn' } } })
const canDo = (agentCapabilities) => ({ initialize: { result: { protocolVersion: 1, agentCapabilities } } })

test('the agent of the manual', async ({ troupe }) => {
  // #region first
  const host = acp({ command: '../../../fixtures/acp-agent/agent.js' })
  const script = [toolCall('guarded'), text('done')]
  const { agent } = await troupe.spawn({ agent: { host, script, permissions: 'deny' } })

  await agent.prompt('Try it')

  await expect(agent).toHaveEvent({ type: 'tool.result', name: 'guarded', isError: true })
  // #endregion

  agent.llm.add(toolCall('echo', { text: 'a' }), text('first'), text('second'))
  const turns = await Promise.all([agent.prompt('One'), agent.prompt('Two')])
  expect(turns.map(({ text }) => text)).toEqual(['first', 'second'])
})

test('an agent without a model: its own call, its words, its files and its other output', async ({ troupe }) => {
  const call = { toolCallId: 'own', title: 'Look', rawInput: { at: 'it' } }
  const content = [{ type: 'content', content: { type: 'text', text: 'seen' } }]
  const plan = turn(
    says('One '),
    says('moment'),
    { sessionUpdate: 'tool_call', ...call },
    { sessionUpdate: 'tool_call_update', toolCallId: 'own', title: null, status: 'completed', content },
    says('Done'),
  )
  const homeFiles = ({ llmUrl }) => ({ '.puppet/url': llmUrl })
  const host = puppet({ ...plan, authenticate: { result: {} } }, { authMethod: 'key', homeFiles })
  const { agent } = await troupe.spawn({ agent: { host } })

  const { events } = await agent.prompt('Go')

  expect(events.filter(({ type }) => /^(message|tool)\./.test(type))).toMatchObject([
    { type: 'message.user', text: 'Go' },
    { type: 'message.assistant', text: 'One moment' },
    { type: 'tool.call', name: 'Look', args: { at: 'it' } },
    { type: 'tool.result', name: 'Look', text: 'seen', isError: false },
    { type: 'message.assistant', text: 'Done' },
  ])
  await expect(agent).toHaveEvent({ type: 'output', text: 'got authenticate {"methodId":"key"}' })
  await expect(agent).toHaveEvent({ type: 'output', stream: 'stdout', text: '{"a log line": true}' })
  expect(readFileSync(join(troupe.home, '.puppet/url'), 'utf8')).toBe(agent.llm.url)
  await expect(agent.restart()).rejects.toThrow('offers neither session/load nor session/resume')
})

test('updates keep the order of the wire, also before and after a turn, and an id marks a new message', async ({
  troupe,
}) => {
  const part = (messageId, text) => ({ ...says(text), messageId })
  const updates = [part('a', 'Context '), part('a', 'is low'), part('b', 'Do'), says('ne')]
  const host = puppet({
    'session/new': { result: { sessionId: 'one' }, late: [says('Welcome')] },
    'session/prompt': { updates, result: { stopReason: 'end_turn' }, late: [says('Too late')] },
  })
  const { agent } = await troupe.spawn({ agent: { host } })

  expect((await agent.prompt('Go')).text).toBe('Done')

  await expect(agent).toHaveEvent({ type: 'message.assistant', text: 'Too late' })
  const story = agent.events.filter(({ type }) => /^(message|turn)\./.test(type)).map(({ type, text }) => text ?? type)
  expect(story).toEqual(['Welcome', 'turn.start', 'Go', 'Context is low', 'Done', 'turn.end', 'Too late'])
})

test('a restart drops the replay, and needs no stored session while nothing has been said', async ({ troupe }) => {
  const loads = {
    ...canDo({ loadSession: true }),
    'session/load': { updates: [says('Old')], result: {} },
    ...turn(says('New')),
  }
  const resumes = { ...canDo({ sessionCapabilities: { resume: {} } }), 'session/resume': { result: {} } }
  const agents = await troupe.spawn({
    loader: { host: puppet(loads) },
    resumer: { host: puppet(resumes) },
    forgetful: { host: puppet({}) },
  })
  const before = Object.values(agents).map(({ session }) => session)

  await Promise.all(Object.values(agents).map((agent) => agent.restart()))

  expect(Object.values(agents).map(({ session }) => before.includes(session))).toEqual([true, true, false])
  expect((await agents.loader.prompt('Go')).text).toBe('New')
  expect(JSON.stringify(agents.loader.events)).not.toContain('Old')
})

test.for([
  ['another version', { initialize: { result: { protocolVersion: 7 } } }, {}, /speaks version 7 of ACP/],
  [
    'a login',
    { 'session/new': { error: { code: -32000, message: 'Log in', data: { details: 'no key' } } } },
    {},
    /refused session\/new: Log in: no key\n.*authMethod.*methods are: key\./,
  ],
  ['an unknown authMethod', {}, { authMethod: 'oauth' }, /no authMethod 'oauth'.*: key\./],
  ['a file outside the home', {}, { homeFiles: { '../x': '' } }, /'\.\.\/x' in 'homeFiles' would lie outside/],
])('a spawn fails with the cause: %s', async ([, plan, options, error], { troupe }) => {
  await expect(troupe.spawn({ agent: { host: puppet(plan, options) } })).rejects.toThrow(error)
})

test('MCP servers that the agent does not take are named', async ({ troupe, onTestFinished }) => {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  // The exit stands in for the boot's deadline.
  const plan = { 'session/new': { result: { sessionId: 'one' }, exits: true } }
  const spawn = (notes) => troupe.spawn({ agent: { host: puppet(plan, { mcpServers: { notes } }) } })

  await expect(spawn({ url: `http://127.0.0.1:${server.address().port}/mcp` })).rejects.toThrow(
    "The agent takes no MCP servers over HTTP. Give 'notes' a command",
  )
  await expect(spawn({ command: 'node' })).rejects.toThrow(/has not connected to all of these: notes/)
})

test('an update that breaks the protocol fails a strict test', async ({ troupe }) => {
  const { agent } = await troupe.spawn({ agent: { host: puppet(turn({ sessionUpdate: 'agent_message_chunk' })) } })

  await expect(agent.prompt('Go')).rejects.toThrow('session/update that ACP does not allow')
  await troupe.close().catch(() => {})
})

test('options are checked, and the names of MCP tools are never guessed', () => {
  expect(() => acp({})).toThrow('acp() needs a program')
  expect(() => acp({ command: 'x', ready: /up/ })).toThrow("there is no option 'ready'")
  expect(() => acp({ command: 'x' }).mcpTool('notes', 'save')).toThrow('ACP does not say how')
  expect(acp({ command: 'x', mcpTool: (...names) => names.join('/') }).mcpTool('notes', 'save')).toBe('notes/save')
})
