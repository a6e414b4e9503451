import { describe } from 'vitest'
import { readHistory } from '../../messages/history.ts'
import { expect, test } from '../../vitest/index.ts'
import { messages, post } from '../explore/testing/post.ts'
import { createTroupe } from '../open-troupe.ts'
import { checkGuarantees } from './assert.ts'
import { findUnchecked } from './coverage.ts'
import { arrives, call, crash, end, fault, history, reads, sent } from './testing/histories.ts'

const OF_MESSAGES = ['delivery', 'noDuplicates', 'order', 'noPhantoms', 'replies']
const ALL = [...OF_MESSAGES, 'roster']

/** Plays a conversation that gives every guarantee something to check. Resolves with the verdict of each. */
async function verdicts(guarantees, { hasPlugin = true, ...description }) {
  const troupe = await createTroupe({ messages: { ...messages, ...description }, strict: false })
  const host = post({ hasPlugin })
  const { a, b } = await troupe.spawn({ a: { host }, b: { host } })
  const tell = (agent, to, text, kind?) => agent.callTool('tell', { to, text, kind })
  const converse = async () => {
    await tell(a, 'b', 'one')
    await tell(a, 'b', 'two')
    await tell(a, 'b', 'why?', 'ask')
    await tell(b, 'a', 'because', 'reply')
    await a.callTool('list')
  }
  // A description that throws fails every call. What counts here is that no check passes afterwards.
  await converse().catch(() => {})
  const check = (name) => checkGuarantees(troupe, [name], { timeout: 300 }).then(() => 'kept', String)
  return Promise.all(guarantees.map(check)).finally(() => troupe.close().catch(() => {}))
}

test('a sound plugin with a fitting description keeps them all', async () => {
  expect(await verdicts(ALL, {})).toEqual(ALL.map(() => 'kept'))
})

const ofUser = (read) => (event) => event.type === 'message.user' && read(event.text)

test.concurrent.for([
  ['the plugin is absent', OF_MESSAGES, { hasPlugin: false }, /nothing to check.*4 failed.*Unknown tool tell/s],
  [
    'an error reads as an empty roster',
    ['roster'],
    { hasPlugin: false, roster: ({ name }) => name === 'list' && [] },
    /lacks b.*Unknown tool list/s,
  ],
  [
    'nothing is recognised',
    OF_MESSAGES,
    { sent() {}, delivered() {} },
    /no message to check.*Not a send: .*"two".*Not an arrival: .*two/s,
  ],
  ['`sent` matches nothing', OF_MESSAGES, { sent() {} }, /Never sent: .*key "two"|nobody had sent it/],
  ['`delivered` matches nothing', OF_MESSAGES, { delivered() {} }, /Not an arrival: .*\[post\]/],
  [
    'the keys never agree',
    OF_MESSAGES,
    { delivered: ofUser((text) => ` ${text}`) },
    /Never sent|never arrived|nobody had sent|neither a reply/,
  ],
  [
    '`delivered` leaves more than the key',
    ['delivery'],
    { delivered: ofUser((text) => `From a: ${text}`) },
    /never arrived.*Another key: .*\(key "From a: one"\)/s,
  ],
  [
    'all keys are the same',
    ['order'],
    { sent: (call) => messages.sent(call) && { key: 'k' }, delivered: ofUser(() => 'k') },
    /'order' needs/,
  ],
  ['no call is an ask', ['replies'], { sent: ({ args }) => ({ key: args.text }) }, /'replies' needs.*0 of them asks/s],
  ['every call is an ask', ['order'], { sent: ({ args }) => ({ key: args.text, kind: 'ask' }) }, /nothing to check/],
  ['`roster` matches nothing', ['roster'], { roster() {} }, /no roster to check.*Not a roster: .*list/s],
  ['`roster` finds no names', ['roster'], { roster: ({ name }) => name === 'list' && [] }, /lacks b/],
  ['`sent` throws', ALL, { sent: ({ args }) => args.a.b }, /option failed on a tool.call/],
  ['`delivered` throws', ALL, { delivered: ({ details }) => details.a.b }, /option failed on a message.user/],
  [
    '`roster` throws',
    ALL,
    { roster: ({ name, details }) => name === 'list' && details.a.b },
    /option failed on a tool.result/,
  ],
  ['`sent` returns the key alone', ALL, { sent: ({ args }) => args.text }, /`sent` returns an object.*Got 'one'/],
  ['`sent` is async', ALL, { sent: async (call) => messages.sent(call) }, /`sent` returns an object.*Got Promise/],
  ['`delivered` returns true', ALL, { delivered: ofUser(() => true) }, /`delivered` returns a key.*Got true/],
  ['`delivered` returns an object', ALL, { delivered: ofUser((key) => ({ key })) }, /`delivered` returns a key/],
  ['`roster` returns a string', ALL, { roster: () => 'a, b' }, /A roster is an array/],
])('no guarantee holds when %s', async ([, guarantees, change, failure], { expect }) => {
  expect(await verdicts(guarantees, change)).toEqual(guarantees.map(() => expect.stringMatching(failure)))
})

describe('what a guarantee must have seen', () => {
  const [one, two] = ['one', 'two'].map((key) => [sent('a', key, 'b'), arrives('b', key)])
  const ask = call('a', 'q', 'b', { kind: 'ask' })
  const error = end('a', 'q', { isError: true })
  const reply = sent('b', 'r', 'a', { kind: 'reply' })

  test.for([
    ['delivery', 'an arrival', true, [one]],
    ['delivery', 'a send to an agent that is down', false, [crash('b'), sent('a', 'one', 'b')]],
    ['delivery', 'a send that was cut off', false, [call('a', 'one', 'b'), crash('a'), arrives('b', 'one')]],
    ['delivery', 'an ask', true, [sent('a', 'q', 'b', { kind: 'ask' }), arrives('b', 'q')]],
    ['replies', 'an error while a bystander is down', false, [one, crash('c'), ask, error]],
    ['replies', 'an error where only another tool worked', false, [reads('a', ['b']), crash('b'), ask, error]],
    ['noDuplicates', 'an ask that arrived', true, [ask, arrives('b', 'q')]],
    ['order', 'two arrivals', true, [one, two]],
    ['order', 'one arrival', false, [one, sent('a', 'two', 'b')]],
    ['order', 'two senders', false, [one, sent('c', 'two', 'b'), arrives('b', 'two')]],
    ['replies', 'a reply', true, [ask, reply, end('a', 'q', { delivers: 'r' })]],
    ['replies', 'an error after the ask arrived', true, [ask, arrives('b', 'q'), error]],
    ['replies', 'an error for a peer that is down', true, [one, crash('b'), ask, error]],
    ['replies', 'an error from a tool that never worked', false, [crash('b'), ask, error]],
    ['replies', 'an error for a peer that is up', false, [one, ask, error, crash('b')]],
    ['replies', 'an ask that is excused', false, [ask, arrives('b', 'q'), fault('b', 'freeze')]],
    ['roster', 'another agent', true, [reads('a', ['b'])]],
    ['roster', 'no agent that is down', true, [crash('b'), reads('a', [])]],
    ['roster', 'only its reader', false, [reads('a', ['a'])]],
    ['roster', 'an error', false, [crash('b'), reads('a', [])[0], end('a', 'list', { lists: [], isError: true })]],
  ])('for %s, %s is enough: %s', ([guarantee, , isEnough, records]) => {
    expect(findUnchecked(history(records), [guarantee])).toEqual(isEnough ? [] : [guarantee])
  })

  test('an ask counts as having arrived when a crash erased it', () => {
    const { records } = history(ask, arrives('b', 'q'), crash('b'), error)
    const erased = new Set([records.find(({ delivers }) => delivers).seq])

    expect(findUnchecked(readHistory(records, { erased }), ['replies'])).toEqual([])
  })
})
