import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { text } from '../../mock-llm/index.ts'
import { runCode } from '../features/terminal/testing/program.ts'
import { acp } from '../hosts/acp/index.ts'
import { defineMcpHost } from '../hosts/kit/mcp/index.ts'
import { command, createTroupe, defineHost } from '../index.ts'
import { troupeInternals } from './internals.ts'

const overFile = (troupe) => join(troupe.home, 'over')
const sayOver = async (troupe) => writeFileSync(overFile(troupe), '')

/** Code that computes until the test is over and a little longer, and then runs `code`. */
function onceOver(troupe, code) {
  troupeInternals(troupe).checkAtEnd(() => sayOver(troupe))
  return `{ while (!require('node:fs').existsSync(${JSON.stringify(overFile(troupe))}));
    for (const end = Date.now() + 100; Date.now() < end; );
    ${code} }`
}

const onLine = (code) =>
  `require('node:readline').createInterface({ input: process.stdin }).on('line', async (line) => { ${code} })`
const answering = (results, last, then) =>
  onLine(`const { id, method } = JSON.parse(line)
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: ${JSON.stringify(results)}[method] }))
    if (method === '${last}') ${then}`)

const asksModel = (then) =>
  onLine(`const body = JSON.stringify({ model: 'any', messages: [{ role: 'user', content: line }] })
    await (await fetch(process.env.OPENAI_BASE_URL + '/chat/completions', { method: 'POST', body })).json()
    ${then}`)

async function prompt(troupe, host, script) {
  const { agent } = await troupe.spawn({ agent: { host, script } })
  await agent.prompt('Go')
}

const programs = {
  'a command()': (troupe, then) =>
    prompt(troupe, command({ command: 'node', args: ['-e', asksModel(then)] }), [text('hi')]),
  'a command() under a shell': (troupe, then) =>
    prompt(troupe, command({ command: 'sh', args: ['-c', 'node -e "$0"; exit', asksModel(then)] }), [text('hi')]),
  'an ACP agent': (troupe, then) => {
    const results = {
      initialize: { protocolVersion: 1 },
      'session/new': { sessionId: 'one' },
      'session/prompt': { stopReason: 'end_turn' },
    }
    return prompt(troupe, acp({ command: 'node', args: ['-e', answering(results, 'session/prompt', then)] }))
  },
  "an adapter's process": (troupe, then) => {
    const launch = async ({ spawn }) => {
      const { write } = await spawn(process.execPath, ['-e', onLine(then)])
      return { session: 'one', idle: async () => {}, write: (line) => write(`${line}\n`) }
    }
    return troupe.spawn({ agent: { host: defineHost({ name: 'own', launch }) } }).then(({ agent }) => agent.write('Go'))
  },
  'an MCP server': async (troupe, then) => {
    const results = {
      'tools/list': { tools: [{ name: 'save' }] },
      'tools/call': { content: [] },
    }
    const mcpServers = { notes: { command: 'node', args: ['-e', answering(results, 'tools/call', then)] } }
    const launch = async ({ spawn, mcp, defer }) => {
      await spawn(process.execPath, ['-e', 'process.stdin.resume()'])
      const relay = execa(mcp.servers.notes.command, mcp.servers.notes.args, { reject: false })
      defer(() => relay.kill() && relay)
      relay.stdin.write('{"id":1,"method":"tools/list"}\n')
      await mcp.tools()
      return {
        session: 'one',
        idle: async () => {},
        sync: async () => {},
        callTool: (...call) => mcp.callTool(...call),
      }
    }
    const host = defineMcpHost({ name: 'own', mcpServers, mcpTool: (_, tool) => tool, launch })
    const { agent } = await troupe.spawn({ agent: { host } })
    await agent.callTool(host.mcpTool('notes', 'save'), {})
  },
  'a terminal': (troupe, then) => openTerminal(troupe, then),
  'a terminal that the test closes': async (troupe, then) => {
    const terminal = await openTerminal(troupe, then)
    await Promise.all([terminal.close(), sayOver(troupe)])
  },
}

async function openTerminal(troupe, then) {
  const terminal = await runCode(troupe, `console.log('done'); ${then}`)
  await terminal.waitForText('done')
  return terminal
}

describe.runIf(process.platform === 'linux').for(Object.keys(programs))('%s', (name) => {
  test('fails the test if it crashes while it acts on the last input', async () => {
    const troupe = await createTroupe({ strict: true })
    await programs[name](troupe, onceOver(troupe, "throw new Error('boom')"))
    await expect(troupe.close()).rejects.toThrow(/exited with code 1.*boom/s)
  })

  test('passes if it waits for more', async () => {
    const troupe = await createTroupe({ strict: true })
    await programs[name](troupe, '{}')
    await expect(troupe.close()).resolves.toBeUndefined()
  })

  test('passes if it ends well once the test is over', async () => {
    const troupe = await createTroupe({ strict: true })
    await programs[name](troupe, onceOver(troupe, 'process.exit(0)'))
    await expect(troupe.close()).resolves.toBeUndefined()
  })
})

test('a program that never stops computing is no failure', async () => {
  const troupe = await createTroupe({ strict: true })
  await programs['a command()'](troupe, 'for (;;);')
  await expect(troupe.close()).resolves.toBeUndefined()
})
