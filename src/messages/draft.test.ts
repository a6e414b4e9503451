import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { draftDescription } from './draft.ts'
import { readHistory } from './history.ts'

const call = (name, args) => ({ type: 'tool.call', agent: 'ann', name, args, callId: '1' })
const heard = (text) => ({ type: 'message.user', agent: 'bob', source: 'post', text })
const fetched = (text) => ({ type: 'tool.result', agent: 'bob', name: 'inbox', callId: '2', text })

function draft(...records) {
  const all = [...['ann', 'bob'].map((agent) => ({ type: 'process.start', agent })), ...records]
  return draftDescription(readHistory(all.map((record, seq) => ({ ...record, seq, t: seq }))))
}

const evaluate = (source) => runInNewContext(`${source.replace(': Messages', '')}; messages`)

test('a draft recognises other messages of the same form, and no other call', () => {
  const { sent, delivered } = evaluate(
    draft(
      call('post', { action: 'send', peer: 'bob', message: 'run the tests' }),
      heard('**From ann** (id 7f3a-11):\n\nrun the tests\n\nReply with post.'),
    ),
  )

  expect(sent(call('post', { action: 'send', peer: 'cy', message: 'hi' }))).toEqual({ key: 'hi', to: 'cy' })
  expect(sent(call('post', { action: 'list' }))).toBe(false)
  expect(delivered(heard('**From cy** (id abc):\n\ntwo\nlines\n\nReply with post.'))).toBe('two\nlines')
})

test.for([
  ['[{"id":1,"body":"run it"}]', '[{"id":2,"body":"one"},{"id":3,"body":"two"}]'],
  ['1 new\n#1 ann: run it', '2 new\n#2 cy: one\n#3 ann: two'],
])('a draft reads each message of a result like %s', ([seen, next]) => {
  const { delivered } = evaluate(draft(call('mail', { to: ['bob'], body: 'run it' }), fetched(seen)))

  expect(delivered(fetched(next))).toEqual(['one', 'two'])
})

test("a plugin's text stays text", () => {
  const odd = "a'/\\\u001b[2J\u2028\n`"
  const args = { [odd]: 'bob', text: 'run it' }
  const source = draft(call(odd, args), heard(`${odd}: run it`))
  const { sent, delivered } = evaluate(source)

  expect(source.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Zl}]/u)
  expect([sent(call(odd, args)), delivered(heard(`${odd}: hi`))]).toEqual([{ key: 'run it', to: 'bob' }, 'hi'])
})

test('there is none without a call that names a peer, and a note if nothing arrived', () => {
  expect(draft(call('read', { path: 'notes.md' }))).toBe(undefined)
  expect(draft(call('post', { to: 'bob', text: 'hello' }))).toContain('None of them arrived')
})
