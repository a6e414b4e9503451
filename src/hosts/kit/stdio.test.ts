import { expect, test } from 'vitest'
import { createTroupe, defineMcpHost, spawnStdio } from '../../index.ts'

const ECHO = `
  console.log('{ starting')
  require('node:readline').createInterface(process.stdin).on('line', (line) => {
    const { id, args } = JSON.parse(line)
    console.log(JSON.stringify({ note: 'called' }))
    console.log(JSON.stringify({ id, text: args.say }))
  })`

class Echo {
  name = 'echo'
  #separator = '_'

  mcpTool(server, tool) {
    return server + this.#separator + tool
  }

  async launch(context) {
    const host = await spawnStdio(context, process.execPath, ['-e', ECHO], {
      answers: (message) => message.id,
      onMessage: ({ note }) => context.emit({ type: 'native', name: note, data: {} }),
    })
    const callTool = async (_name, args) => ({
      text: (await host.request((id) => ({ id, args }))).text,
      isError: false,
    })
    return { session: 'main', idle: async () => {}, sync: async () => {}, callTool }
  }
}

test("a third party's adapter can be a class that uses the exported helpers", async () => {
  const host = defineMcpHost(new Echo())
  await using troupe = await createTroupe()
  const { agent } = await troupe.spawn({ agent: { host } })

  expect(await agent.callTool('echo', { say: 'hi' })).toMatchObject({ text: 'hi' })
  await agent.waitFor({ type: 'native', name: 'called' })
  await agent.waitFor({ type: 'output', text: '{ starting' })
  expect(host.mcpTool('notes', 'save')).toBe('notes_save')
})

test('defineMcpHost() refuses an adapter without mcpTool, and servers of the wrong form', () => {
  expect(() => defineMcpHost({ name: 'echo', launch() {} })).toThrow('`mcpTool(server, tool)`')
  expect(() => defineMcpHost(Object.assign(new Echo(), { mcpServers: ['notes'] }))).toThrow("'mcpServers' must be")
})
