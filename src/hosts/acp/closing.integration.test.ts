import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openTroupe } from '../../features/open-troupe.ts'
import { HomePool } from '../../reuse/pool.ts'
import { acp } from './index.ts'

const AGENT = new URL('../../../fixtures/acp-agent/agent.js', import.meta.url)
const CLIENT = new URL('./testing/mcp-agent.js', import.meta.url)
const notes = { command: 'node', args: [new URL('../../../fixtures/notes-plugin/server.mjs', import.meta.url)] }

/** Gives a function that runs one test of a file with `reuse`. */
function fileWith(options) {
  const pool = new HomePool()
  onTestFinished(() => pool.close())
  return async (body = async (_) => {}) => {
    const troupe = await openTroupe({ reuse: 'file' }, undefined, { pool, fresh: false })
    onTestFinished(() => troupe.close())
    const { agent } = await troupe.spawn({ agent: options })
    const { pid } = agent
    await body({ agent, troupe })
    await troupe.finish('passed')
    await pool.giveBack(troupe.lease, { passed: true })
    return { pid, warnings: [...troupe.warnings].join() }
  }
}

const withServer = (...args) => acp({ command: CLIENT, args, mcpServers: { notes }, mcpTool: (_, tool) => tool })

test('an agent that ends its servers with its session is kept, and the next test waits for the new ones', async () => {
  const run = fileWith({ host: withServer('--closes') })
  const echo = async ({ agent }) => {
    expect(await agent.callTool('echo', { text: 'ping' })).toMatchObject({ text: 'ping' })
    expect(agent.events.filter(({ type }) => /^mcp\.(start|exit)/.test(type))).toMatchObject([{ type: 'mcp.start' }])
  }

  expect(await run(echo)).toEqual(await run(echo))
})

test.for([
  ['stays connected to a server', { host: withServer() }, /stays connected to these MCP servers: notes/],
  [
    'was given a file of its working directory',
    { host: acp({ command: AGENT, args: ['--config=a.json'] }), files: { 'a.json': '{}' } },
    /started with a\.json/,
  ],
])('an agent that %s is not kept', async ([, options, reason]) => {
  const run = fileWith(options)

  const first = await run()

  expect(first.warnings).toMatch(reason)
  expect((await run()).pid).not.toBe(first.pid)
})

test('homeFiles are written for each test', async () => {
  const run = fileWith({ host: acp({ command: AGENT, homeFiles: { config: 'text' } }) })
  const useUp = async ({ troupe }) => {
    expect(readFileSync(join(troupe.home, 'config'), 'utf8')).toBe('text')
    rmSync(join(troupe.home, 'config'))
  }

  expect(await run(useUp)).toEqual(await run(useUp))
})

test('a session id that comes again is refused', async () => {
  const run = fileWith({ host: acp({ command: new URL('./testing/puppet.js', import.meta.url), args: ['{}'] }) })
  await run()

  await expect(run()).rejects.toThrow("has the id of an earlier test's")
})
