import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isAlive } from '../../test/support/alive.ts'
import { failureOf, host } from '../../test/support/toy/toy.ts'
import { troupeInternals } from '../core/internals.ts'
import { createTroupe } from '../features/open-troupe.ts'
import { summarise } from '../features/trace/summary.ts'
import { command } from '../hosts/command/index.ts'
import { expect, test } from '../vitest/index.ts'
import { interceptionOf } from './intercept/interception.ts'

const HELPER = /parrot.helper\.js/
const module = new URL('../../fixtures/parrot/tool.js', import.meta.url).href
const call = async (agent, action, args) => (await agent.callTool('load', { module, args: { action, ...args } })).text
const read = (troupe, file) => existsSync(join(troupe.home, file)) && readFileSync(join(troupe.home, file), 'utf8')

function laneOf(troupe, name = 'helper') {
  const { timeline } = troupeInternals(troupe)
  interceptionOf(troupeInternals(troupe)).readReports()
  const facts = timeline.entries.map(({ fact }) => fact).filter(({ agent }) => agent === name)
  return facts.map((fact) => `${fact.type} ${summarise(fact)}`.replace(/pid \d+/, 'pid'))
}

test('without intercept() no process is changed, and the lane comes from the process table', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host } })
  const helper = troupe.helper('helper', HELPER)
  for (const action of ['start', 'connect', 'say']) await call(a, action, { text: action === 'say' ? 'hi' : undefined })

  expect((await a.callTool('env')).text).not.toMatch(/intercept/i)
  expect(interceptionOf(troupeInternals(troupe)).processes).toEqual([])
  await expect(helper.cut()).rejects.toThrow("helper.cut() needs troupe.intercept('connections'), before")
  await expect(helper.failNextStart()).rejects.toThrow("needs troupe.intercept('helpers')")
  await expect(a.crashOnNextWrite('x')).rejects.toThrow("needs troupe.intercept('files')")
  await expect(troupe.jumpClock(1)).rejects.toThrow("needs troupe.intercept('clock')")
  expect(() => troupe.intercept('files')).toThrow('call it before troupe.spawn()')
  expect(() => troupe.intercept('disk')).toThrow("takes one or more of 'helpers', 'connections'")
  await helper.kill()

  const output = process.platform !== 'win32' ? ['helper.output heard hi'] : []
  const exit = expect.stringMatching(/^helper.exit pid( SIGKILL)?$/)
  expect(laneOf(troupe)).toEqual(['helper.start pid by a', ...output, 'fault kill', exit])
  expect(troupe.events.filter(({ agent }) => agent === 'helper')).toHaveLength(1)
})

test("a fault of one agent's connection spares the others, and the lane shows who lost what", async ({ troupe }) => {
  troupe.intercept('connections')
  const helper = troupe.helper('helper', HELPER)
  const { a, b } = await troupe.spawn({ a: { host }, b: { host } })
  await expect(helper.cut()).rejects.toThrow('No agent has a connection to helper')
  await expect(helper.delay('long')).rejects.toThrow("takes a number of milliseconds above 0, got 'long'")
  await expect(helper.delay()).rejects.toThrow('got undefined')
  await expect(helper.split({ agent: 'c' })).rejects.toThrow("'agent' must be one of 'a', 'b'")
  await helper.failNextStart()
  expect(await call(a, 'start', { text: '0' })).toBe('code 1')
  const port = await call(a, 'start', { text: '0' })
  for (const agent of [a, b]) await call(agent, 'connect', { text: port })

  await helper.delay(3_600_000, { agent: 'a' })
  const late = call(a, 'say', { text: 'late' })
  await a.callTool('echo')
  expect(await call(b, 'say', { text: 'soon' })).toBe('soon in 1, back in 1')
  await helper.heal()
  expect(await late).toBe('late in 1, back in 1')
  await helper.delay(3_600_000, { agent: 'a' })
  const lost = call(a, 'say', { text: 'lost' })
  await a.callTool('echo')
  await helper.cut({ agent: 'a' })

  expect(await lost).toBe('closed, back in 0')
  expect(laneOf(troupe).filter((line) => !line.includes(port))).toEqual([
    'helper.start pid by a',
    'fault failStart',
    'helper.exit pid code 1',
    'helper.start pid by a',
    'helper.connect a',
    'helper.connect b',
    'fault delay 3600000 ms for a',
    'helper.in from b: soon',
    'helper.output heard soon',
    'helper.out to b: soon in 1',
    'fault heal',
    'helper.in from a: late',
    'helper.output heard late',
    'helper.out to a: late in 1',
    'fault delay 3600000 ms for a',
    'fault cut for a',
    'helper.close a (5 bytes were lost)',
  ])
  await helper.delay(40, { agent: 'b' })
  const before = performance.now()
  await call(b, 'say', { text: 'there and back' })
  expect(performance.now() - before).toBeGreaterThanOrEqual(80)
})

test('a crash leaves what a real one could', async ({ troupe }) => {
  troupe.intercept('files')
  const cases = {
    append: ['torn', 'old1234'],
    handle: ['torn', '1234'],
    stream: ['torn', '1234'],
    rename: ['torn', 'old'],
    sync: ['stale', 'old'],
    remove: ['stale', 'old'],
  }
  const agents = await troupe.spawn(Object.fromEntries(Object.keys(cases).map((how) => [how, { host }])))
  const helper = troupe.helper('helper', HELPER)
  await call(agents.sync, 'start')
  await call(agents.sync, 'connect')
  await helper.crashOnNextWrite(/^last-line$/)
  expect(await call(agents.sync, 'say', { text: 'abcd' })).toMatch(/^closed/)
  expect(read(troupe, 'last-line')).toBe('ab')

  for (const [how, [leave, left]] of Object.entries(cases)) {
    const [agent, file] = [agents[how], `${how}.json`]
    writeFileSync(join(troupe.home, file), 'old')
    await agent.crashOnNextWrite('.json', { leave })
    await call(agent, 'write', { file: 'other', text: 'spared' })

    await expect(call(agent, 'write', { how, file, text: '12345678' })).rejects.toThrow('was killed')
    expect([how, read(troupe, file), isAlive(agent.pid)]).toEqual([how, left, false])
    await expect(agent).toHaveEventsInOrder([
      { type: 'fault', kind: leave, file: new RegExp(`^${file}`) },
      { type: 'process.exit', signal: 'SIGKILL', expected: true },
    ])
  }
})

test.skipIf(process.platform === 'win32')('a fault that could not strike, or never did, fails the test', async () => {
  const troupe = await createTroupe()
  troupe.intercept('connections', 'files', 'clock')
  const helper = troupe.helper('helper', HELPER)
  const { a, cat } = await troupe.spawn({ a: { host }, cat: { host: command({ command: 'cat' }) } })

  await expect(cat.crashOnNextWrite('x')).rejects.toThrow('No process of cat (command) is intercepted')
  await expect(troupe.jumpClock(1000)).rejects.toThrow('No process of cat (command) is intercepted')
  await expect(troupe.jumpClock('1h')).rejects.toThrow('expected a whole number of milliseconds')
  await expect(a.crashOnNextWrite(7)).rejects.toThrow('expected a part of a path')
  await expect(a.crashOnNextWrite('x', { leave: 'gone' })).rejects.toThrow("'leave' must be one of 'torn', 'stale'")
  await Promise.all([a.crashOnNextWrite('x'), helper.failNextStart(), helper.split()])

  const { message } = await failureOf(troupe.close())
  expect(message).toContain("a.crashOnNextWrite('x') did not happen: a never wrote to such a file")
  expect(message).toContain('helper.failNextStart() did not happen')
  expect(message).toContain('helper.split() had no effect')
})
