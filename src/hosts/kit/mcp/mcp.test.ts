import { expect, test } from 'vitest'
import { formatFailure } from '../../../events/evidence.ts'
import { findHosts, HOST_NAMES } from '../../list.ts'
import { opencode } from '../../opencode/index.ts'
import { pi } from '../../pi/index.ts'
import { ResultPairing } from './pair-results.ts'
import { ServerState } from './server-state.ts'

const KILLED = 2

function createServer(traits = {}) {
  const pairing = new ResultPairing(
    ({ server, tool }) => `${server.name}_${tool}`,
    () => {},
  )
  const [events, errors] = [[], []]
  const listener = {
    emit: (event) => events.push(event),
    onError: (text) => errors.push(text),
    onCall: (call) => pairing.reached(call),
    onCallEnd: (call) => pairing.ended(call),
    onChange() {},
    wasEndedByTest: (pid) => pid === KILLED,
  }
  const state = new ServerState('notes', listener, traits)
  const send =
    (type) =>
    (message, connection = '1') =>
      state.add({ connection, type, line: JSON.stringify({ jsonrpc: '2.0', ...message }) })
  const [host, server] = [send('host'), send('server')]
  state.add({ connection: '1', type: 'start', pid: 1 })
  return {
    state,
    events,
    errors,
    host,
    server,
    exit: (more) => state.add({ connection: '1', type: 'exit', pid: 1, code: 0, signal: null, asked: false, ...more }),
    call: (id, args, more) => host({ id, method: 'tools/call', params: { name: 'add', arguments: args, ...more } }),
    answer: (id, text) => server({ id, result: { content: [{ type: 'text', text }] } }),
    /** Opens a call of the host's, and gives the function that closes it with the host's text. */
    open(args) {
      const call = pairing.open({ name: 'notes_add', args })
      return (text) => pairing.close(call, text)?.result?.text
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
  const { state, host, server } = createServer({ pages: 'all' })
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
  expect(() => pi({ mcpServers: { a: { command: 'x', dir: '.' } } })).toThrow(
    "pi(): mcpServers.a: there is no option 'dir'",
  )
  expect(() => pi({ mcpServers: { a: { type: 'sse', command: 'x' } } })).toThrow("'type' must be one of 'stdio'")
  expect(() => pi({ mcpServers: { a: { url: 'localhost:1' } } })).toThrow('an http or https address')
  expect(() => pi({ mcpServers: { a: { url: 'http://localhost', headers: { key: 'secret\n' } } } })).toThrow(
    /the header 'key' needs(?!.*secret)/s,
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

test.for([
  ['all', [false, false, true]],
  ['until-empty-cursor', [false, true, true]],
  ['first', [true, true, true]],
])('a host that asks for %s of the pages is ready when it has those', ([pages, expected]) => {
  const { state, host, server } = createServer({ pages })
  const cursors = [undefined, 'two', '']
  const ready = cursors.map((cursor, id) => {
    host({ id, method: 'tools/list', params: { cursor } })
    server({ id, result: { tools: [{ name: `tool${id}` }], nextCursor: cursors[id + 1] } })
    return state.isReady
  })

  expect([ready, state.tools]).toEqual([expected, ['tool0', 'tool1', 'tool2']])
})

test('answers of which one contains another, to calls with the same arguments, are not mixed up', () => {
  const { open, call, answer } = createServer()
  const [first, second] = [open({ a: 1, b: 2 }), open({ b: 2, a: 1 })]
  for (const id of [1, 10]) {
    call(id, { a: 1, b: 2 })
    answer(id, `note ${id}`)
  }

  expect([first('<note 10>'), second('<note 1>')]).toEqual(['note 10', 'note 1'])
})

test('an interim result is no answer, and what it asks for is a message', () => {
  const { open, call, server, events } = createServer()
  const form = { method: 'elicitation/create', params: { message: 'Sure?' } }
  const interim = {
    resultType: 'input_required',
    inputRequests: { ok: form },
    content: [{ type: 'text', text: 'wait' }],
  }
  call(1, {})
  server({ id: 1, result: interim })
  expect(open({})('wait')).toBeUndefined()

  call(2, {})
  server({ id: 2, result: interim })
  call(3, {}, { inputResponses: { ok: { action: 'accept' } } })
  server({ id: 3, result: { resultType: 'complete', content: [] } })

  expect(open({})('No output')).toBe('')
  expect(events).toContainEqual({ type: 'mcp.message', server: 'notes', sender: 'server', ...form })
  expect(events).toContainEqual(expect.objectContaining({ method: form.method, result: { action: 'accept' } }))
})

test.for([
  ['exits with code 0', {}, /notes exited with code 0/],
  ['is killed by somebody else', { code: null, signal: 'SIGKILL' }, /notes died of SIGKILL/],
  ['is killed by the test', { code: null, signal: 'SIGKILL', pid: KILLED }],
  ['is ended by the host', { code: 1, asked: true }],
])('a server %s', ([, how, error]) => {
  const { host, exit, errors, events } = createServer()
  host({ id: 0, method: 'initialize' })
  exit(how)

  expect(errors).toEqual(error ? [expect.stringMatching(error)] : [])
  expect(events.at(-1)).toMatchObject({ type: 'mcp.exit', expected: !error })
})

test.for([true, false])('an exit on the probe is an error only if no start follows (%s)', (startsAgain) => {
  const { state, host, exit, errors } = createServer()
  host({ id: 0, method: 'server/discover' })
  exit({ code: 1 })
  expect(errors).toEqual([])
  if (startsAgain) state.add({ connection: '2', type: 'start', pid: 3 })

  state.reportFailedStart()

  expect(errors).toHaveLength(startsAgain ? 0 : 1)
})

test('each distinct line on stdout that is not JSON-RPC is an error', () => {
  const { state, errors } = createServer()
  const batch = '[{"jsonrpc":"2.0","method":"notifications/message"}]'
  for (const line of ['Ready', 'Ready', ' ', '{"level":30,"msg":"up"}', '42', batch])
    state.add({ connection: '1', type: 'server', line })

  expect(errors.map((text) => /The line: +(.*)/.exec(text)[1])).toEqual(['Ready', '{"level":30,"msg":"up"}', '42'])
})

test('a call that the host has cancelled is no longer owed', () => {
  const { state, host, call } = createServer()
  call(1, {})
  expect(formatFailure('', state.evidence())).toContain('has not answered a call of add')
  host({ method: 'notifications/cancelled', params: { requestId: 1 } })
  expect(formatFailure('', state.evidence())).not.toContain('has not answered')
})
