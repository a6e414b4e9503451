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

describe.for(Object.keys(programs))('%s', (name) => {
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

  // Any end of an MCP server that nobody has asked for is an error.
  test.skipIf(name === 'an MCP server')('passes if it ends well once the test is over', async () => {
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

const program = (code) =>
  command({ command: 'node', args: ['-e', `${code}; process.stdin.resume(); console.log('up')`], ready: 'up' })
const onSigterm = (code) => program(`process.on('SIGTERM', () => { ${code} })`)

test.for(['stop', 'restart'])('a crash on the last input does not pass for the %s() that follows', async (call) => {
  const troupe = await createTroupe()
  const host = program(onLine("for (const end = Date.now() + 200; Date.now() < end; ); throw new Error('boom')"))
  const { agent } = await troupe.spawn({ agent: { host } })
  await agent.write('Go')
  await agent[call]().catch(() => {})

  await expect(troupe.close()).rejects.toThrow(/exited with code 1.*had not stopped it.*boom/s)
})

describe.skipIf(process.platform === 'win32')('at the end of a test', () => {
  /** A host that crashes on any input, and resolves `crash()` when it has. */
  function crashing(calls) {
    const launch = async ({ spawn }) => {
      const { write, exited } = await spawn(process.execPath, ['-e', onLine("throw new Error('boom')")])
      const crash = async () => void (await Promise.all([write('Go\n'), exited]))
      return { session: 'one', idle: async () => {}, api: { crash }, ...calls?.(crash) }
    }
    return defineHost({ name: 'own', launch })
  }

  test('a crash after the verdict and before the stop fails it', async () => {
    const troupe = await createTroupe()
    await troupe.spawn({ agent: { host: crashing() } })
    const { extensions, agents } = troupeInternals(troupe)
    extensions.push({ beforeStop: agents.get('agent').launch.connection.api.crash })

    await expect(troupe.close()).rejects.toThrow(/agent exited with code 1.*had not stopped it.*boom/s)
  })

  test('no agent is asked to catch up while another is being stopped', async () => {
    const troupe = await createTroupe()
    const asked = []
    const sync = async () => void asked.push(troupeInternals(troupe).signal.aborted)
    await troupe.spawn({ agent: { host: crashing(() => ({ sync })) } })

    await troupe.close()

    expect(new Set(asked)).toEqual(new Set([false]))
  })
})

describe.skipIf(process.platform === 'win32')('a program that is being stopped', () => {
  test.for(['by stop()', 'at the end of the test'])('fails the test if it throws, %s', async (when) => {
    const troupe = await createTroupe()
    const { agent } = await troupe.spawn({ agent: { host: onSigterm("throw new Error('boom')") } })
    if (when === 'by stop()') await agent.stop()

    await expect(troupe.close()).rejects.toThrow(/agent exited with code 1 .*while it was being stopped.*boom/s)
    expect(agent.events.at(-1)).toMatchObject({ type: 'process.exit', expected: false })
  })

  test('may exit with 0 or 143, and with allowExit as it likes', async () => {
    const troupe = await createTroupe()
    await troupe.spawn({
      zero: { host: onSigterm('process.exit(0)') },
      asAShell: { host: onSigterm('process.exit(143)') },
      allowed: { host: onSigterm("throw new Error('boom')"), allowExit: true },
    })

    await expect(troupe.close()).resolves.toBeUndefined()
  })
})

describe.skipIf(process.platform === 'win32')('a terminal that is being closed', () => {
  const open = (troupe, code, options) =>
    runCode(troupe, `process.on('SIGHUP', () => { ${code} }); console.log('up')`, options).then(async (terminal) => {
      await terminal.waitForText('up')
    })

  test.for([
    ["throw new Error('boom')", /exited with code 1, while it was being closed.*boom/s],
    ["process.kill(process.pid, 'SIGUSR2')", /died of SIGUSR2, while it was being closed/],
  ])('fails the test if its program crashes: %s', async ([code, message]) => {
    const troupe = await createTroupe()
    await open(troupe, code)

    await expect(troupe.close()).rejects.toThrow(message)
  })

  test('may exit with a failing code, and with allowExit as it likes', async () => {
    const troupe = await createTroupe()
    await Promise.all([open(troupe, 'process.exit(1)'), open(troupe, "throw new Error('boom')", { allowExit: true })])

    await expect(troupe.close()).resolves.toBeUndefined()
  })
})
