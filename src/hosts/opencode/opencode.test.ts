import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { merge } from '../kit/merge.ts'
import { runArgs } from './api.ts'
import { opencode } from './index.ts'
import { snapshot } from './inside/snapshot.ts'
import { locateOpencode } from './program.ts'
import { userMessage } from './records.ts'
import { createMapper as mapV1 } from './v1/records.ts'
import { createMapper as mapV2 } from './v2/records.ts'

function play(map, stream) {
  for (const [name, data] of stream) map({ name, data: { sessionID: 's', ...data }, raw: {} })
}

test('bad options are refused at once', () => {
  expect(() => opencode({ version: 3 })).toThrow("'version' must be one of 1, 2, got 3")
  expect(() => opencode({ config: '{}' })).toThrow("'config' must be an object")
  expect(() => runArgs([], '')).toThrow('run() takes a prompt')
  expect(() => runArgs([], 'hi', { sesion: 's' })).toThrow("there is no option 'sesion'")
})

test('an executable of the other version is refused', ({ onTestFinished }) => {
  const root = mkdtempSync(join(tmpdir(), 'opencode-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  const [one, two] = ['opencode-ai', '@opencode/cli'].map((name) => {
    mkdirSync(join(root, name, 'bin'), { recursive: true })
    writeFileSync(join(root, name, 'bin', 'opencode.exe'), '')
    return join(root, name, 'bin', 'opencode.exe')
  })
  expect(() => locateOpencode(2, { bin: one })).toThrow('asks for opencode v2, but the bin option points at v1')
  expect(() => locateOpencode(1, { bin: two })).toThrow('asks for opencode v1, but the bin option points at v2')
  expect(locateOpencode(1, { bin: one }).source).toBe('the bin option')
})

test("the user's config is merged over ours", () => {
  expect(merge({ a: { b: 1, c: 1 }, list: [1], lsp: false }, { a: { c: 2 }, list: [2], lsp: {} })).toEqual({
    a: { b: 1, c: 2 },
    list: [1, 2],
    lsp: {},
  })
})

test('the source of a message comes from its metadata', () => {
  expect(userMessage('hi', false)).toEqual({ type: 'message.user', text: 'hi', source: 'user' })
  expect(userMessage('hi', true, { source: 'x', a: 1 })).toMatchObject({ source: 'x', details: { a: 1 } })
  expect(userMessage('hi', true, { source: 7 })).toMatchObject({ source: 'synthetic', details: { source: 7 } })
})

test("a hook's arguments survive JSON", () => {
  const loop = { big: 1n, error: new Error('no'), request: new Request('http://localhost/') }
  expect(snapshot(Object.assign(loop, { loop }))).toEqual({
    big: '1',
    error: { name: 'Error', message: 'no' },
    request: { method: 'GET', url: 'http://localhost/', headers: {} },
    loop: '[circular]',
  })
})

test('v2: a text comes before the call that follows it, and a message queued before a restart is recalled', () => {
  const events = []
  const logged = [{ type: 'message.user', text: 'old', source: 'synthetic', time: 1, raw: { id: 'm' } }]
  play(
    mapV2(
      (event) => events.push(event),
      () => logged,
    ),
    [
      ['session.inbox.delivered', { inboxID: 'm' }],
      ['session.text.started'],
      ['session.tool.input.started', { id: 'c', name: 'echo' }],
      ['session.tool.called', { id: 'c', input: {} }],
      ['session.text.ended', { text: 'first' }],
      ['session.tool.failed', { id: 'c', error: { message: 'no' } }],
    ],
  )
  expect(events).toMatchObject([
    { type: 'message.user', text: 'old' },
    { type: 'message.assistant', text: 'first' },
    { type: 'tool.call', name: 'echo' },
    { type: 'tool.result', name: 'echo', text: 'no', isError: true, session: 's' },
  ])
})

test('v1: a part that is sent again is reported once, and an aborted turn ends once, after its reply', () => {
  const events = []
  const tool = (state) => [
    'message.part.updated',
    { part: { id: 'p', messageID: 'm', type: 'tool', state: { time: {}, ...state } } },
  ]
  const info = (time) => ['message.updated', { info: { id: 'm', role: 'assistant', time } }]
  play(
    mapV1(
      (event) => events.push(event),
      () => false,
    ).map,
    [
      ['session.status', { status: { type: 'busy' } }],
      info({}),
      tool({ status: 'running' }),
      tool({ status: 'running' }),
      ['session.error', { error: { name: 'MessageAbortedError' } }],
      ['session.idle'],
      tool({ status: 'error', error: 'aborted' }),
      info({ completed: 1 }),
      ['session.idle'],
    ],
  )
  expect(events).toMatchObject([
    { type: 'turn.start' },
    { type: 'tool.call' },
    { type: 'tool.result', isError: true },
    { type: 'turn.end', status: 'interrupted' },
  ])
})
