// The protocol's reference server, over both transports, on every host.
import { on } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { execa } from 'execa'
import { beforeAll } from 'vitest'
import { wildPackage } from '../../test/support/wild.ts'
import { mcpHosts } from '../mcp/hosts.ts'

const main = join(await wildPackage('server-everything'), 'dist/index.js')
const onLoopback = new URL('../../fixtures/mcp/on-loopback.mjs', import.meta.url).href
let url = ''

beforeAll(async () => {
  const overHttp = execa(process.execPath, ['--import', onLoopback, main, 'streamableHttp'], {
    extendEnv: false,
    reject: false,
  })
  for await (const [line] of on(createInterface(overHttp.stdout), 'line')) {
    url = `http://127.0.0.1:${line}/mcp`
    if (/^\d+$/.test(line)) break
  }
  return () => void overHttp.kill()
}, 30_000)

for (const [name, create] of mcpHosts) {
  test(`server-everything on ${name}`, async ({ troupe }) => {
    const host = create({ mcpServers: { local: { command: 'node', args: [main] }, 'over-http': { url } } })
    const calls = ['local', 'over-http'].flatMap((server) => [
      toolCall(host.mcpTool(server, 'get-sum'), { a: 2, b: 3 }),
      toolCall(host.mcpTool(server, 'get-structured-content'), { location: 'Chicago' }),
      toolCall(host.mcpTool(server, 'get-resource-reference'), { resourceId: -1 }),
    ])
    const { agent } = await troupe.spawn({ agent: { host, script: [...calls, text('done')], permissions: 'allow' } })

    await agent.prompt('Try the tools')

    const weather = { temperature: 36, conditions: 'Light rain / drizzle', humidity: 82 }
    for (const server of ['local', 'over-http']) {
      const result = (tool) => ({ type: 'tool.result', name: host.mcpTool(server, tool) })
      const expected = [
        { ...result('get-sum'), isError: false, text: /is 5\./, mcp: { text: 'The sum of 2 and 3 is 5.' } },
        { ...result('get-structured-content'), details: weather, mcp: { text: JSON.stringify(weather) } },
        { ...result('get-resource-reference'), isError: true, mcp: { isError: true, text: /Invalid resourceId/ } },
      ]
      await expect(agent).toHaveEventsInOrder(expected)
      await expect(await agent.sessionLog()).toHaveEventsInOrder(expected)
      expect(agent.llm.requests[0].tools.map((tool) => tool.name)).toContain(host.mcpTool(server, 'echo'))
    }
  })
}
