import { expect, test } from 'vitest'
import { call, heard, stamped } from '../../../test/support/trace-records.ts'
import { findGap } from './gaps.ts'

const starts = ['a', 'b'].map((agent) => ({ type: 'process.start', agent }))
const send = (key, result = 'ok') =>
  call('a', { to: 'b', text: key }, result, { sends: { kind: 'send', key, to: 'b' } })
const arrival = (key, agent = 'b') => heard(agent, key, { delivers: key })
const sound = [...starts, ...send('one'), arrival('one')]
const exit = { type: 'process.exit', agent: 'b' }
const gapOf = (records, options) => findGap(stamped(...records), { described: true, ...options })

test.for([
  ['nothing has happened', [], 'has no events'],
  ['the plugin is absent', [starts, call('a', {}, 'Error: no such tool')], 'only tool calls that failed'],
  ['a field is misspelt', sound, "'args.txet', which no tool.call has", { fields: { 'tool.call': ['args.txet'] } }],
  ['the keys never agree', [starts, send('one'), arrival(' one')], 'cannot follow " one"'],
  ['a copy goes to another agent', [sound, arrival('one', 'c')], 'arrived at c'],
  ['a message is late, or not recognised', [sound, send('two'), heard('b', 'two')], `a's send "two" to be lost`],
  ['a guessed message is lost', [starts, call('a', { to: 'b', text: 'one' })], 'to be lost', { described: false }],
  ['a message arrives twice', [sound, arrival('one')], `a's send "one" to arrive more than once`],
  ['every send is refused', [starts, call('a', {}), send('one', 'Error')], 'no message that arrived'],
  [
    'the description matches nothing',
    [starts, call('a', { text: 'one' }), heard('b', 'one')],
    `leaves out a's message`,
  ],
])('a golden has a gap when %s', ([, records, gap, options]) => {
  expect(gapOf(records, options)).toContain(gap)
})

test.for([
  ['a message arrives', sound],
  ['the same text is sent twice', [sound, send('one'), arrival('one')]],
  ['one of its sends is refused', [sound, send('two', 'Error')]],
  ['mail waits for an agent that is down', [sound, exit, send('two')]],
  ['the test sends nothing', [starts, call('a', { action: 'list' })]],
  ['a guessed message arrives', [starts, call('a', { to: 'b', text: 'one' }), heard('b', 'one')], { described: false }],
  [
    'a field has no event, or is absent from some',
    [sound, call('a', {})],
    { fields: { 'tool.call': ['args.text'], 'tool.result': ['details'], 'permission.ask': ['details.a'] } },
  ],
])('it has none when %s', ([, records, options]) => {
  expect(gapOf(records, options)).toBeUndefined()
})
