import { expect, test } from 'vitest'
import { claims, crash, fault, reads, sent, start } from './testing/histories.ts'

test.for([
  [[crash('b'), reads('a', ['b', 'c'])], "a's roster has b, which is down"],
  [[reads('b', ['a']), reads('a', [])], "a's roster lacks b, which is up"],
  [[reads('a', ['b']), crash('b'), start('b'), reads('a', [])], "a's roster lacks b, which is up"],
  [[sent('b', 'hi', 'a'), reads('a', [])], "a's roster lacks b, which is up"],
  [[reads('a', ['b', 'ghost'])], "a's roster has ghost, which is no agent of this troupe"],
  [[reads('a', ['b', 'b'])], "a's roster has b more than once"],
])('history %# breaks it', ([records, claim]) => {
  expect(claims('roster', records)).toEqual([claim])
})

const [asked, answered] = reads('a', ['b'])

test.for([
  ['it is right in the end', [crash('b'), reads('a', ['b', 'c']), reads('a', ['c'])]],
  ['it lists its reader', [reads('a', ['a', 'b', 'c'])]],
  ['it was read before the crash', [reads('a', ['b']), crash('b')]],
  ["it was read before a helper's fault", [reads('a', ['ghost']), fault('hub', 'kill', [9])]],
  ['the crash came during the call', [asked, crash('b'), answered]],
  ['a frozen agent is listed or not', [fault('b', 'freeze'), reads('a', ['b', 'c']), reads('c', ['a'])]],
  ['an agent has had nothing to do with the plugin', [reads('a', ['b']), reads('b', ['a'])]],
])('it holds when %s', ([, records]) => {
  expect(claims('roster', records)).toEqual([])
})
