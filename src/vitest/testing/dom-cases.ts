// Vite rewrites each `new URL('...', import.meta.url)` in this file, as it does in a user's test.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { HttpResponse, http } from 'msw'
import { vi } from 'vitest'
import { gate, loadScript, text } from '../../../mock-llm/index.ts'
import { scriptedProvider } from '../../../test/support/provider.ts'
import { failureOf, host } from '../../../test/support/toy/toy.ts'
import { pack } from '../../features/packaging/index.ts'
import { startTerminal } from '../../features/terminal/index.ts'
import { command } from '../../hosts/command/index.ts'
import { resolveArg } from '../../hosts/kit/mcp/stdio-relay.ts'
import { checkPlugins, resolvePlugins } from '../../hosts/kit/plugins.ts'
import { expect, test } from '../index.ts'

const script = new URL('../../../test/support/toy/greeting.yaml', import.meta.url)
const scenario = new URL('../../../test/support/toy/scenarios/passes.ts', import.meta.url)
const menu = new URL('../../features/terminal/testing/menu.js', import.meta.url)
const menuPath = join(import.meta.dirname, '../../features/terminal/testing/menu.js')

/** What has to work in a test file that asks for a DOM environment. */
export function testUnderDom() {
  test('an agent with a script file and a scenario, through waits, matchers and a restart', async ({ troupe }) => {
    expect(script.protocol).toBe('http:')
    const { a, b } = await troupe.spawn({ a: { host, script }, b: { host, scenario, script } })
    await b.finished()
    await a.prompt('hello')
    await a.restart()
    const held = gate(text('late'))
    a.llm.add(held)
    vi.useFakeTimers()
    const turn = a.prompt('again')
    const { message } = await failureOf(a.waitFor({ type: 'fault', kind: 'kill' }, { timeout: 20 }))
    vi.useRealTimers()
    held.release()

    expect([(await turn).text, message]).toEqual(['late', expect.stringContaining('timed out')])
    await expect(a).toHaveEventCount({ type: 'message.assistant' }, 2)
    await expect(a).not.toHaveEvent({ type: 'tool.call' })
    expect(await loadScript(script)).toHaveLength(1)
  })

  test("a program given by one of Node's own URLs reaches its handlers", async ({ troupe }) => {
    const file = join(troupe.home, 'a program.mjs')
    writeFileSync(
      file,
      `const answer = await fetch(process.env.TROUPE_LLM_URL + '/echo', { method: 'POST', body: 'ping' })
      console.log(await answer.text()); process.stdin.resume()`,
    )
    const echo = http.post('*/echo', async ({ request }) => HttpResponse.json([await request.text()]))
    const { a } = await troupe.spawn({ a: { host: command({ command: pathToFileURL(file) }), handlers: [echo] } })

    await expect(a).toHaveEvent({ type: 'output', text: '["ping"]' })
  })

  test('a terminal runs a program given by its URL', async ({ troupe }) => {
    const terminal = await startTerminal(troupe, { command: menu })
    expect(await terminal.waitForText('Pick')).toContain('Pick')
  })

  test('a plugin or an MCP server given by its URL is a file, in the project or outside it', () => {
    const context = { resolve: (path) => path }
    const outside = new URL('../../../../elsewhere é/plugin.tgz', import.meta.url)
    const entries = [menu, { path: menu.href }, { path: outside, online: true }, 'https://git.invalid/plugin']
    checkPlugins('host', entries)

    expect(resolvePlugins(context, entries)).toMatchObject([
      { path: pathToFileURL(menuPath).href, source: undefined },
      { path: pathToFileURL(menuPath).href, source: undefined },
      { source: { location: pathToFileURL(join(process.cwd(), '../elsewhere é/plugin.tgz')).href } },
      { source: { kind: 'git' } },
    ])
    expect(resolveArg(context, menu)).toBe(menu.href)
  })

  test('pack() looks in the folder that a URL names', async ({ troupe }) => {
    await expect(pack(troupe, new URL('../../features/terminal/testing', import.meta.url))).rejects.toThrow(
      `no package.json in ${join(menuPath, '..')}.`,
    )
  })

  test('a live agent reaches its provider', async ({ troupe }) => {
    await scriptedProvider([text('from the provider')])
    const { a } = await troupe.spawn({ a: { host, live: { model: 'real', prices: { input: 0, output: 0 } } } })
    expect((await a.prompt('hello')).text).toBe('from the provider')
  })
}
