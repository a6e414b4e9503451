import { setTimeout } from 'node:timers/promises'
import { test as base, expect } from '../../vitest/index.ts'
import { messages, post } from '../explore/testing/post.ts'
import { createTroupe } from '../open-troupe.ts'
import { checkGuarantees } from './assert.ts'

const test = base.extend({ troupeOptions: { messages } })
const pair = (troupe, options?) => {
  const host = post(options)
  return troupe.spawn({ a: { host }, b: { host } })
}

test('it waits for a message that is under way, and names one that stays away', async ({ troupe }) => {
  const { a, b } = await pair(troupe, { flush: () => [] })
  await a.callTool('tell', { to: 'b', text: 'first' })
  await b.kill()
  await a.callTool('tell', { to: 'b', text: 'hi' })
  await b.restart()

  await expect(checkGuarantees(troupe, ['delivery'], { timeout: 50 })).rejects.toThrow(
    /^The guarantee 'delivery' is broken: a's send "hi" to b was acknowledged, and never arrived\n\nProof: .*kill\n.*tell/,
  )
  await expect(troupe).toKeepGuarantees(['noDuplicates'], { timeout: 400 })
  await Promise.all([expect(troupe).toKeepGuarantees(['delivery']), b.callTool('hear', { text: 'hi' })])
})

test('without `delivery`, it still waits a while for a message that is late', async ({ troupe }) => {
  const { a, b } = await pair(troupe)
  await a.callTool('tell', { to: 'b', text: 'first' })
  await a.callTool('tell', { to: 'alias', text: 'late' })
  const check = checkGuarantees(troupe, ['noDuplicates']).catch(String)

  await setTimeout(100)
  await Promise.all([1, 2].map(() => b.callTool('hear', { text: 'late' })))

  expect(await check).toContain('arrived at b 2 times')
})

test('it waits for the message that gives a guarantee something to check', async ({ troupe }) => {
  const { a } = await pair(troupe)
  await a.callTool('tell', { to: 'alias', text: 'hi' })

  await expect(checkGuarantees(troupe, ['noDuplicates'], { timeout: 50 })).rejects.toThrow(
    /nothing to check.*timed out/s,
  )
})

test.for([
  ['fails the test', false, /arrived at b 2 times.*stays in force/s],
  ['does not count once the test has acted again', true, /^undefined$/],
])('a copy that comes after the check %s', async ([, actsFirst, verdict]) => {
  const troupe = await createTroupe({ messages })
  const host = post()
  let emit = (_event) => {}
  const launch = (context) => {
    emit = context.emit
    return host.launch(context)
  }
  const { a } = await troupe.spawn({ a: { host }, b: { host: { ...host, launch } } })
  await a.callTool('tell', { to: 'b', text: 'hi' })
  await checkGuarantees(troupe, ['noDuplicates'])
  if (actsFirst) await a.callTool('list')

  emit({ type: 'message.user', source: 'post', session: 'main', text: 'hi' })

  expect(String(await troupe.close().catch(String))).toMatch(verdict)
})

test("until: 'end' catches a copy that comes after the check", async () => {
  const troupe = await createTroupe({ messages })
  const { a, b } = await pair(troupe)
  await a.callTool('tell', { to: 'b', text: 'hi' })
  await expect(troupe).toKeepGuarantees(['noDuplicates'], { until: 'end' })
  await b.callTool('hear', { text: 'hi' })

  await expect(troupe.close()).rejects.toThrow('arrived at b 2 times')
})

test("an unknown option is refused beside until: 'end' too", async () => {
  const troupe = await createTroupe({ messages })
  await expect(troupe).toKeepGuarantees(['noDuplicates'], { until: 'end', within: 5 })

  await expect(troupe.close()).rejects.toThrow('within')
})

test('what nothing can mend fails without a wait', async ({ troupe }) => {
  const { b } = await pair(troupe)
  await b.callTool('hear', { text: 'boo' })

  await expect(checkGuarantees(troupe, ['noPhantoms'], { timeout: 1e9 })).rejects.toThrow('"boo" arrived at b')
})

test.for([
  { isLogged: false, keepsLog: true, isBroken: false },
  { isLogged: true, keepsLog: true, isBroken: true },
  { isLogged: false, keepsLog: false, isBroken: true },
])('a delivery that a crash erased from the log may come again: %o', async (given, { troupe }) => {
  const { a, b } = await pair(troupe, { keepsLog: given.keepsLog, flush: () => [] })
  await b.kill()
  await a.callTool('tell', { to: 'b', text: 'hi' })
  await b.restart()
  await b.callTool('hear', { text: 'hi', isLogged: given.isLogged })
  await b.kill()
  await b.restart()
  await b.callTool('hear', { text: 'hi' })

  const verdict = await checkGuarantees(troupe, ['noDuplicates']).then(() => 'kept', String)

  expect(verdict).toMatch(given.isBroken ? 'arrived at b 2 times' : 'kept')
})

test('a message that a crash erased for good is not said never to have arrived', async ({ troupe }) => {
  const { a, b } = await pair(troupe, { flush: () => [] })
  await b.kill()
  await a.callTool('tell', { to: 'b', text: 'hi' })
  await b.restart()
  await b.callTool('hear', { text: 'hi', isLogged: false })
  await b.restart()

  await expect(checkGuarantees(troupe, ['delivery'], { timeout: 50 })).rejects.toThrow(
    /was acknowledged, but b's process ended before its log had it, and it never came again[\s\S]*message\.user/,
  )
})

test('a phantom stays one when a crash erases it', async ({ troupe }) => {
  const { b } = await pair(troupe)
  await b.callTool('hear', { text: 'boo', isLogged: false })
  await b.kill()

  await expect(checkGuarantees(troupe, ['noPhantoms'])).rejects.toThrow('"boo" arrived at b')
})

test('a check that has nothing to look at fails', async ({ troupe }) => {
  const { a, b } = await pair(troupe)
  await a.callTool('list')
  await expect(troupe).toKeepGuarantees(['roster'])
  await b.kill()

  await expect(checkGuarantees(troupe, ['roster'])).rejects.toThrow('There is no roster to check')
  await expect(checkGuarantees(troupe, ['order'])).rejects.toThrow('There is no message to check')
})

test('a choice that cannot be checked is refused', async ({ troupe }) => {
  const { a } = await pair(troupe)
  await using bare = await createTroupe()
  await using noRoster = await createTroupe({ messages: { ...messages, roster: undefined } })

  expect(() => checkGuarantees(troupe, ['once'])).toThrow(/some of delivery, .* Got \[ 'once' \]/)
  expect(() => checkGuarantees(troupe, [])).toThrow('some of delivery')
  expect(() => checkGuarantees(a, ['order'])).toThrow('checked on a troupe')
  expect(() => checkGuarantees(bare, ['order'])).toThrow('need the `messages` option')
  expect(() => checkGuarantees(noRoster, ['roster'])).toThrow('needs `messages.roster`')
  expect(() => expect(troupe).not.toKeepGuarantees(['order'])).toThrow('has no `.not`')
})

test('a troupe without a description is offered a draft', async () => {
  await using bare = await createTroupe()
  const { a } = await pair(bare)
  await a.callTool('tell', { to: 'b', text: 'hello' })

  expect(() => checkGuarantees(bare, ['order'])).toThrow(/A first draft:.*key: args\?\.text.*event\.source === 'post'/s)
})
