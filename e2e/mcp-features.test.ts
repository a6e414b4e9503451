// What each host makes of a server that offers everything. This writes the table in docs/mcp.md: run it with -u.
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { startHttpServers } from '../fixtures/mcp/features-http.mjs'
import { isQuick } from './hosts/selection.ts'
import { mcpHosts } from './mcp/hosts.ts'

const server = new URL('../fixtures/mcp/features.mjs', import.meta.url)
const guide = fileURLToPath(new URL('../docs/mcp.md', import.meta.url))
const REVISION = 'io.modelcontextprotocol/protocolVersion'
const page = readFileSync(guide, 'utf8')
const cellsOf = (start) =>
  new RegExp(`^\\| ${start} \\|.*(?= \\|$)`, 'm').exec(page.split('<!-- features')[1])[0].slice(2).split(' | ')
const columns = cellsOf('Host')
const rows = new Map()

async function spawnWithAll(troupe, create, { https, sse }) {
  const stdio = { old: { command: 'node', args: [server] }, newest: { command: 'node', args: [server, 'newest'] } }
  const spawn = async (mcpServers) => {
    const host = create({ mcpServers })
    const { agent } = await troupe.spawn({ agent: { host, permissions: 'allow' } })
    return { agent, host, servers: Object.keys(mcpServers) }
  }
  return spawn({ ...stdio, https, sse }).catch((error) => {
    if (!/only speaks stdio and Streamable HTTP/.test(error.message)) throw error
    return spawn({ ...stdio, https })
  })
}

describe.skipIf(isQuick)('features', { timeout: 120_000 }, () => {
  test.for(mcpHosts)('%s', async ([name, create], { troupe, onTestFinished }) => {
    const remote = await startHttpServers()
    onTestFinished(remote.close)
    const { agent, host, servers } = await spawnWithAll(troupe, create, remote)
    const call = (server, tool) => toolCall(host.mcpTool(server, tool))
    const message = (server, method) => ({ type: 'mcp.message', server, method })
    const paramsOf = (server, method) =>
      agent.events
        .filter((each) => each.type === 'mcp.message' && each.server === server && each.method === method)
        .map(({ params }) => params)
    const { capabilities } = paramsOf('old', 'initialize')[0]
    const documented = Object.fromEntries(cellsOf(name).map((cell, at) => [columns[at], cell]))
    // A host does these in its own time, so they are waited for where the table has them.
    const happens = (column, pattern, after) =>
      agent.waitFor(pattern, { after, timeout: documented[column] === 'yes' ? undefined : 1 }).then(
        () => true,
        () => false,
      )

    agent.llm.add(...servers.map((server) => call(server, 'echo')), text('done'))
    const turn = await agent.prompt('Call each')
    await expect(turn.events).toHaveEventCount(
      { type: 'tool.result', isError: false, mcp: { text: 'echoed' } },
      servers.length,
    )
    for (const server of servers)
      expect(await agent.callTool(host.mcpTool(server, 'echo'))).toMatchObject({ mcp: { text: 'echoed' } })
    const offers = (tool) => agent.llm.requests[0].tools.some(({ name }) => name === host.mcpTool('old', tool))

    for (const server of capabilities.elicitation ? ['old', 'newest'] : []) {
      agent.llm.add(call(server, 'ask'), call(server, 'confirm'), call(server, 'ask'), text('done'))
      const asking = agent.prompt('Ask me')
      const question = await agent.waitFor({ type: 'question', server, text: 'Who are you?' })
      expect(question.fields).toEqual({
        name: { type: 'string', required: true },
        colour: { type: 'string', required: false, options: ['red', 'blue'] },
      })
      await agent.answer(question, { name: 'Ada' })
      await agent.answer(await agent.waitFor({ type: 'question', text: 'Who are you?' }, { after: question }), 'deny')
      const answers = (await asking).events.flatMap(({ mcp }) => (mcp ? JSON.parse(mcp.text) : []))
      expect(answers).toMatchObject([
        { action: 'accept', content: { name: 'Ada' } },
        { action: 'accept' },
        { action: expect.stringMatching(/decline|cancel/) },
      ])
    }

    agent.llm.add(call('old', 'work'), call('old', 'hang'))
    const hanging = agent.prompt('Work')
    const changed = await agent.waitFor({ ...message('old', 'notifications/tools/list_changed'), sender: 'server' })
    await expect(agent).toHaveEvent({ ...message('old', 'notifications/message'), params: { data: 'Working' } })
    const hung = await agent.waitFor({ ...message('old', 'tools/call'), params: { name: 'hang' } })
    await agent.interrupt()
    await hanging

    const revision = (server) =>
      paramsOf(server, 'tools/call')[0]._meta?.[REVISION] ?? paramsOf(server, 'initialize')[0].protocolVersion
    const found = {
      Host: name,
      'On stdio': revision('newest'),
      'Over HTTP': revision('https'),
      SSE: servers.includes('sse'),
      'Pages of tools': offers('third_page') ? 'all' : offers('second_page') ? "until `''`" : 'first',
      '`list_changed`': await happens('`list_changed`', message('old', 'tools/list'), changed),
      Progress: paramsOf('old', 'notifications/progress').length > 0,
      Cancellation: await happens(
        'Cancellation',
        { ...message('old', 'notifications/cancelled'), sender: 'host' },
        hung,
      ),
      Resources:
        paramsOf('old', 'resources/list').length > 0 ||
        agent.llm.requests[0].tools.some(({ name }) => /resource/i.test(name)),
      Prompts: paramsOf('old', 'prompts/list').length > 0,
      Elicitation: 'elicitation' in capabilities,
      Sampling: 'sampling' in capabilities,
      Roots: 'roots' in capabilities,
    }
    // Codex would wait for its servers until it is killed, and so skip its last hooks.
    if (name === 'codex') expect(await agent.stop()).toEqual({ code: 0, signal: null })
    rows.set(
      name,
      columns.map((column) => ({ true: 'yes', false: 'no' })[found[column]] ?? found[column]),
    )
  })

  test('the guide says the same', async () => {
    const updated = [...rows].reduce(
      (text, [name, cells]) => text.replace(cellsOf(name).join(' | '), cells.join(' | ')),
      page,
    )
    await expect(updated).toMatchFileSnapshot(guide)
  })
})
