import { expect, test } from 'vitest'
import { formatFailure } from '../../../events/evidence.ts'
import { findHosts, HOST_NAMES } from '../../list.ts'
import { opencode } from '../../opencode/index.ts'
import { pi } from '../../pi/index.ts'
import { ResultPairing } from './pair-results.ts'
import { ServerState } from './server-state.ts'

function createServer() {
  const pairing = new ResultPairing(
    (server, tool) => `${server}_${tool}`,
    () => {},
  )
  const state = new ServerState('notes', { onCall: (call) => pairing.reached(call), onExit() {}, onChange() {} })
  const send =
    (type) =>
    (message, connection = '1') =>
      state.add({ connection, type, line: JSON.stringify(message) })
  const [host, server] = [send('host'), send('server')]
  return {
    state,
    host,
    server,
    call: (id, args) => host({ id, method: 'tools/call', params: { name: 'add', arguments: args } }),
    answer: (id, text) => server({ id, result: { content: [{ type: 'text', text }] } }),
    /** Opens a call of the host's, and gives the function that closes it with the host's text. */
    open(args) {
      const call = pairing.open({ name: 'notes_add', args })
      return (text) => pairing.close(call, text)?.text
    },
  }
}

test('calls that run together each get their own answer, and one that was denied gets none', () => {
  const { open, call, answer } = createServer()
  const [denied, twin, first, second] = [open({ n: 1 }), open({ n: 2 }), open({ n: 1 }), open({ n: 2 })]
  call(1, { n: 1 })
  call(2, { n: 2 })
  call(3, { n: 2 })
  for (const id of [3, 1, 2]) answer(id, `answer ${id}`)

  expect(denied('Permission was denied')).toBeUndefined()
  expect([second('answer 3'), twin('answer 2'), first('cut short')]).toEqual(['answer 3', 'answer 2', 'answer 1'])
})

test('an answer that comes after the host gave up is not taken for that of the next call', () => {
  const { open, call, answer } = createServer()
  call(1, {})
  expect(open({})('Timed out')).toBeUndefined()
  answer(1, 'late')
  call(2, {})
  answer(2, 'on time')

  expect(open({})('cut short')).toBe('on time')
})

test('a call whose arguments a hook changed is found by its result', () => {
  const { open, call, answer } = createServer()
  call(1, { n: 'changed' })
  answer(1, 'added')

  expect([open({ n: 1 })('Denied'), open({ n: 1 })('added')]).toEqual([undefined, 'added'])
})

test("the tools are known after the last page, and the server's own requests and other sessions do not answer", () => {
  const { state, host, server } = createServer()
  host({ id: 1, method: 'tools/list' })
  server({ id: 1, method: 'roots/list' })
  server({ id: 1, result: { tools: [] } }, 'another session')
  server({ id: 1, result: { tools: [{ name: 'a' }], nextCursor: 'more' } })
  expect(state.tools).toBeUndefined()
  host({ id: 2, method: 'tools/list', params: { cursor: 'more' } })
  server({ id: 2, result: { tools: [{ name: 'b' }] } })

  expect([state.tools, state.evidence()]).toEqual([['a', 'b'], []])
})

test('a server that hangs shows what it was asked and what it printed', () => {
  const { state, host } = createServer()
  host({ id: 0, method: 'initialize' })
  state.add({ connection: '1', type: 'stderr', line: 'Waiting for the database' })
  state.add({ connection: '1', type: 'server', line: 'Listening' })

  expect(formatFailure('', state.evidence())).toMatch(
    /notes has not answered initialize\nIts stderr: +Waiting for the database\nIts stdout: +Listening \(not JSON-RPC\)/,
  )
})

test.for(findHosts(HOST_NAMES))('$program.name has a name for each tool', async ({ create }) => {
  expect((await create()).mcpTool('notes', 'add')).toMatch(/notes_+add$/)
})

test('opencode v2 is no worker when it has servers', () => {
  expect(opencode({ mcpServers: { notes: { command: 'node' } } }).unsupported.spawnedBy).toContain('mcpServers')
})

test('a misspelt server and a bad entry are refused', () => {
  const host = pi({ mcpServers: { notes: { command: 'node' } } })

  expect(() => host.mcpTool('note', 'add')).toThrow("has no 'note'. The servers are: notes.")
  expect(() => host.mcpTool('notes')).toThrow("got 'notes' and undefined")
  expect(() => pi({ mcpServers: { a: { command: 'x', cwd: '.' } } })).toThrow(
    "pi(): mcpServers.a: there is no option 'cwd'",
  )
})

test.for([
  [{ tools: {} }, 'refused tools/list: bad schema'],
  [{ prompts: {} }, undefined],
])('a refused list of tools is a failure only for a server that says it has some (%j)', ([capabilities, failure]) => {
  const { state, host, server } = createServer()
  for (const [id, method] of ['initialize', 'tools/list', 'prompts/list', 'tools/list'].entries()) host({ id, method })
  server({ id: 0, result: { capabilities } })
  server({ id: 1, error: { message: 'bad schema' } })
  server({ id: 2, result: { prompts: [] } })
  expect([state.failure, state.hasFailedToStart]).toEqual([failure, failure !== undefined])

  server({ id: 3, result: { tools: [] } })
  expect(state.failure).toBeUndefined()
})
