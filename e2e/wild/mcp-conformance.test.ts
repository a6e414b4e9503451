// The MCP project's own scenarios for a server have the same outcome through our relay as without it.
import { globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { defineMcpHost } from 'agent-troupe'
import { expect, test } from 'agent-troupe/vitest'
import { execa } from 'execa'
import { startConformanceServer } from '../../fixtures/mcp/conformance-server.mjs'
import { wildPackage } from '../../test/support/wild.ts'

const suite = await wildPackage('mcp-conformance', '@modelcontextprotocol/conformance')
const load = (name) => import(pathToFileURL(join(dirname(suite), name, 'dist/index.mjs')).href)
const sdk = { ...(await load('server')), ...(await load('node')) }

/** The exit code is 0 if each scenario that the revision requires has passed. It also runs some that are optional. */
async function runSuite(url, revision, dir) {
  const args = [join(suite, 'dist/index.js'), 'server', '--url', url, '--requirements', revision, '--output-dir', dir]
  const { exitCode } = await execa(process.execPath, args, { extendEnv: false, reject: false })
  const checks = globSync('*/checks.json', { cwd: dir }).flatMap((file) => {
    const scenario = file.replace(/-\d{4}-\d\d-\d\dT.*/, '')
    return JSON.parse(readFileSync(join(dir, file), 'utf8')).map(({ id, status }) => `${scenario} ${id} ${status}`)
  })
  return { exitCode, checks: checks.filter((check) => !check.endsWith(' INFO')).sort() }
}

/** A host that does nothing but tell the test where the relay of its server is. */
function relayOnly(url) {
  return defineMcpHost({
    name: 'relay-only',
    mcpServers: { conformance: { url } },
    mcpTool: (server, tool) => `${server}_${tool}`,
    async launch({ spawn, mcp }) {
      await spawn(process.execPath, ['-e', 'process.stdin.resume()'])
      return { session: 'main', idle: async () => {}, api: { relay: async () => mcp.servers.conformance.url } }
    },
  })
}

test.for(['2025-11-25', '2026-07-28'])(
  'revision %s',
  { timeout: 120_000 },
  async (revision, { troupe, onTestFinished }) => {
    const { url, close } = await startConformanceServer(sdk)
    onTestFinished(close)
    const { agent } = await troupe.spawn({ agent: { host: relayOnly(url) } })

    const direct = await runSuite(url, revision, join(troupe.home, 'direct'))
    const relayed = await runSuite(await agent.api.relay(), revision, join(troupe.home, 'relayed'))

    expect(direct.exitCode).toBe(0)
    expect(direct.checks.filter((check) => check.endsWith(' SUCCESS')).length).toBeGreaterThan(70)
    expect(relayed).toEqual(direct)
    for (const method of ['notifications/progress', 'sampling/createMessage', 'elicitation/create'])
      await expect(agent).toHaveEvent({ type: 'mcp.message', server: 'conformance', sender: 'server', method })
    await expect(agent).toHaveEvent({
      type: 'mcp.answer',
      method: 'resources/read',
      result: { contents: [{ text: 'A note' }] },
    })
  },
)
