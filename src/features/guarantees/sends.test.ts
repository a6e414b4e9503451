import { describe, expect, test } from 'vitest'
import { arrives, call, claims, crash, end, explained, fault, sent, start } from './testing/histories.ts'

const hi = sent('a', 'hi', 'b')
const again = sent('a', 'hi', 'b', { id: 'second' })

describe('delivery', () => {
  test.for([
    ['it never arrives', [hi]],
    ['its receiver is back without it', [crash('b'), hi, start('b')]],
    ['its sender crashes after the acknowledgement', [hi, crash('a')]],
    ['only one of two with one text arrives', [hi, again, arrives('b', 'hi')]],
    ['another agent gets it', [hi, arrives('c', 'hi')]],
    [
      'a freeze is over',
      [fault('hub', 'freeze', [9]), fault('b', 'freeze'), hi, fault('hub', 'kill', [9]), fault('b', 'thaw')],
    ],
  ])('is broken when %s', ([, records]) => {
    expect(claims('delivery', records)).toEqual([`a's send "hi" to b was acknowledged, and never arrived`])
  })

  test.for([
    ['it arrives after a restart', [crash('b'), hi, start('b'), arrives('b', 'hi')]],
    ['its arrival is heard of first', [arrives('b', 'hi'), hi]],
    ['its receiver is still down', [hi, crash('b')]],
    ['its receiver is still frozen', [fault('b', 'freeze'), hi]],
    ['a helper is still frozen', [hi, fault('hub', 'freeze', [9])]],
    ['it is an ask that still blocks', [call('a', 'hi', 'b', { kind: 'ask' })]],
    ['it is a reply', [sent('a', 'hi', 'b', { kind: 'reply' })]],
    ['the call fails', [call('a', 'hi', 'b'), end('a', 'hi', { isError: true })]],
    ['a crash cuts the call off', [call('a', 'hi', 'b'), crash('a'), start('a')]],
    ['the resumed host makes up a result', [call('a', 'hi', 'b'), crash('a'), start('a'), end('a', 'hi')]],
    ['a cut-off one is sent again', [call('a', 'hi', 'b'), crash('a'), start('a'), again, arrives('b', 'hi')]],
    ['it is sent by an alias', [sent('a', 'hi', 'session-2'), arrives('b', 'hi')]],
  ])('holds when %s', ([, records]) => {
    expect(claims('delivery', records)).toEqual([])
  })

  test('is broken when an acknowledged ask never arrives', () => {
    expect(claims('delivery', [sent('a', 'hi', 'b', { kind: 'ask' })])).toEqual([
      `a's ask "hi" to b was acknowledged, and never arrived`,
    ])
  })
})

describe('delivery to a name that is no agent', () => {
  const toAlias = (key) => sent('a', key, 'builder')

  test('is not excused by a bystander that is down', () => {
    expect(claims('delivery', crash('c'), toAlias('hi'))).toEqual([
      `a's send "hi" was acknowledged, and never arrived. If it is waiting for c, have \`messages.sent\` give that name as \`to\``,
    ])
    expect(claims('delivery', toAlias('one'), arrives('b', 'one'), crash('c'), toAlias('two'))).toEqual([
      `a's send "two" was acknowledged, and never arrived`,
    ])
  })

  test('is excused when the agent behind the alias is down, or every other agent', () => {
    expect(claims('delivery', toAlias('one'), arrives('b', 'one'), crash('b'), toAlias('two'))).toEqual([])
    expect(claims('delivery', crash('b'), crash('c'), toAlias('hi'))).toEqual([])
  })

  test('learns nothing from messages that name nobody', () => {
    const [one, two] = [sent('a', 'one', undefined), sent('a', 'two', undefined)]
    expect(claims('delivery', one, arrives('b', 'one'), crash('b'), two)).toHaveLength(1)
  })

  test.for([
    ['the prompt that asked for it', [arrives('a', 'hi'), toAlias('hi')]],
    ['its own result', [call('a', 'hi', 'builder'), end('a', 'hi', { delivers: 'hi' })]],
  ])('is not met by %s', ([, records]) => {
    expect(claims('delivery', records)).toHaveLength(1)
  })

  test('is met when the alias is the sender', () => {
    expect(claims('delivery', toAlias('hi'), arrives('a', 'hi'))).toEqual([])
  })
})

describe('noDuplicates', () => {
  test.for([
    ['at once', [hi, arrives('b', 'hi'), arrives('b', 'hi')]],
    ['after a restart', [hi, arrives('b', 'hi'), crash('b'), start('b'), arrives('b', 'hi')]],
    ['although its call was cut off', [call('a', 'hi', 'b'), crash('a'), arrives('b', 'hi'), arrives('b', 'hi')]],
  ])('is broken by a second arrival %s', ([, records]) => {
    expect(claims('noDuplicates', records)).toEqual([`a's send "hi" to b arrived at b 2 times`])
  })

  test.for([
    ['it was sent twice', [hi, again, arrives('b', 'hi'), arrives('b', 'hi')]],
    [
      'a failed call arrives too',
      [call('a', 'hi', 'b'), end('a', 'hi', { isError: true }), again, arrives('b', 'hi'), arrives('b', 'hi')],
    ],
    ['a broadcast reaches two', [sent('a', 'hi', undefined), arrives('b', 'hi'), arrives('c', 'hi')]],
  ])('holds when %s', ([, records]) => {
    expect(claims('noDuplicates', records)).toEqual([])
  })
})

describe('order', () => {
  const [one, two] = [sent('a', 'one', 'b'), sent('a', 'two', 'b')]
  const reversed = [arrives('b', 'two'), arrives('b', 'one')]

  test('is broken when a later send arrives first, also across a restart of the sender', () => {
    for (const between of [[], [crash('a'), start('a')]])
      expect(claims('order', one, between, two, reversed)).toEqual([
        `a's send "two" to b arrived before "one", which was sent first`,
      ])
  })

  test.for([
    ['the calls overlap', [one[0], two[0], one[1], two[1], reversed]],
    ['the senders differ', [one, sent('c', 'two', 'b'), reversed]],
    ['the receivers differ', [one, sent('a', 'two', 'c'), arrives('c', 'two'), arrives('b', 'one')]],
    ['the first was cut off', [one[0], crash('a'), start('a'), two, reversed]],
    ['the first failed', [one[0], end('a', 'one', { isError: true }), two, reversed]],
    ['the second is an ask', [one, sent('a', 'two', 'b', { kind: 'ask' }), reversed]],
    ['the first was sent twice', [one, two, sent('a', 'one', 'b', { id: 2 }), reversed]],
    ['the first is lost', [one, two, arrives('b', 'two')]],
    ['the first comes again', [one, two, arrives('b', 'one'), reversed]],
  ])('holds when %s', ([, records]) => {
    expect(claims('order', records)).toEqual([])
  })
})

describe('noPhantoms', () => {
  test('is broken by what nobody sent, and by what was sent to another', () => {
    expect(claims('noPhantoms', hi, arrives('b', 'hl'), arrives('c', 'hi'))).toEqual([
      '"hl" arrived at b, and nobody had sent it',
      `a's send "hi" to b arrived at c`,
    ])
  })

  test.for([
    ['was cut off', [call('a', 'hi', 'b'), crash('a')]],
    ['failed', [call('a', 'hi', 'b'), end('a', 'hi', { isError: true })]],
    ['is still open', [call('a', 'hi', 'b')]],
  ])('holds when a call that %s arrives', ([, records]) => {
    expect(claims('noPhantoms', records, arrives('b', 'hi'))).toEqual([])
  })
})

test('a violation shows its proof among the faults, and what nothing can mend comes first', () => {
  const records = [sent('c', 'lost', 'b'), hi, arrives('b', 'hi'), crash('b'), start('b'), arrives('b', 'hi')]

  expect(explained(['delivery', 'noDuplicates'], records).replace(/ +/g, ' ').split('\n')).toEqual([
    `The guarantee 'noDuplicates' is broken: a's send "hi" to b arrived at b 2 times`,
    '',
    'Proof: 0.005 a tool.call tell {"to":"b","key":"hi"}',
    ' 0.007 b message.user [peer] hi',
    ' 0.008 b fault kill',
    ' 0.011 b message.user [peer] hi',
    '',
    `Also 'delivery': c's send "lost" to b was acknowledged, and never arrived`,
  ])
})
