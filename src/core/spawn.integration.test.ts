import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from '../../mock-llm/index.ts'
import { isAlive } from '../../test/support/alive.ts'
import { failureOf, host, toy } from '../../test/support/toy/toy.ts'
import { expect, test } from '../vitest/index.ts'

/** A host that notes when each launch begins and ends. */
function noting(notes, { meet, ...overrides } = {}) {
  return toy({
    ...overrides,
    async launch(context) {
      notes.push(`start ${context.name}`)
      await meet?.(context.name)
      const connection = await host.launch(context)
      notes.push(`ready ${context.name}`)
      return connection
    },
  })
}

test('agents start together, and `after` waits for readiness', async ({ troupe }) => {
  const notes = []
  const second = Promise.withResolvers()
  const host = noting(notes, { meet: () => (notes.length === 1 ? second.promise : second.resolve()) })
  await troupe.spawn({ c: { host, after: ['a', 'b'] }, a: { host }, b: { host } })

  expect(notes.slice(0, 2).sort()).toEqual(['start a', 'start b'])
  expect(notes.slice(4)).toEqual(['start c', 'ready c'])
})

test('a staggered host starts one agent at a time, in an order that `after` allows', async ({ troupe }) => {
  const notes = []
  const host = noting(notes, { staggered: true })
  await troupe.spawn({ b: { host, after: 'a' }, a: { host }, c: { host } })

  expect(notes).toEqual(['start a', 'ready a', 'start b', 'ready b', 'start c', 'ready c'])
})

test('each agent has its own folder, files, variables and mock', async ({ troupe }) => {
  const { a, b } = await troupe.spawn({
    a: { host: toy({ env: { X: 'host', Y: 'host' } }), env: { Y: 'agent' }, files: { 'src/a.txt': 'hi' } },
    b: { host, cwd: 'shared' },
  })

  expect(readFileSync(join(a.cwd, 'src/a.txt'), 'utf8')).toBe('hi')
  expect(b.cwd).toBe(join(troupe.home, 'shared'))
  expect(a.llm.url).not.toBe(b.llm.url)
  const env = JSON.parse((await a.callTool('env')).text)
  expect(env).toMatchObject({ X: 'host', Y: 'agent', HOME: troupe.home })
  expect(env).not.toHaveProperty('VITEST')
  expect(env).not.toHaveProperty('TROUPE_CONTROL')
})

test.for([
  ['no names', { host }, /takes agents by name/],
  ['a path as a name', { '../up': { host } }, /'..\/up' cannot be an agent's name/],
  ['a name with a slash', { 'a/b': { host } }, /cannot be an agent's name/],
  ['names that differ in case', { a: { host }, A: { host } }, /already has an agent named 'a'/],
  ['no host', { a: { script: [] } }, /needs a host/],
  ['an uncalled factory', { a: { host: toy } }, /'host' must be a host, such as dsh\(\)/],
  ['a misspelt option', { a: { host, scripts: [] } }, /no option 'scripts'. The options are: host, script/],
  ['a malformed script', { ok: { host }, a: { host, script: ['hi'] } }, /script\[0\].*Write text\('hi'\)/],
  ['an unknown `after`', { a: { host, after: 'b' } }, /to start after 'b', but the agents are: a/],
  ['a circle', { a: { host, after: 'b' }, b: { host, after: 'a' } }, /circle: a -> b -> a/],
  ['a file outside', { a: { host, files: { '../../../x': '' } } }, /outside the scratch home/],
  ['a cwd outside', { a: { host, cwd: '..' } }, /must lie in the scratch home/],
  ['a missing scenario', { a: { host, scenario: './nope.ts' } }, /The scenario '.\/nope.ts' does not exist/],
])('%s is refused before anything starts', async ([, agents, message], { troupe }) => {
  await expect(troupe.spawn(agents)).rejects.toThrow(message)
  expect(troupe.events).toEqual([])
})

test('a name is taken from the moment that it is asked for', async ({ troupe }) => {
  const first = troupe.spawn({ a: { host } })
  await expect(troupe.spawn({ a: { host } })).rejects.toThrow(/already has an agent named 'a'/)
  expect((await (await first).a.callTool('echo', { text: 'fine' })).text).toBe('fine')
})

test('a crash at boot ends the whole spawn, and frees its names', async ({ troupe }) => {
  const error = await failureOf(
    troupe.spawn({
      slow: { host, env: { BOOT: 'hang' }, script: [text('unused')] },
      bad: { host, env: { BOOT: 'crash' } },
      later: { host, after: 'slow' },
    }),
  )

  expect(error.message).toMatch(/^bad \(toy\) did not start\nIt exited with code 1 after .*, before it was ready\./)
  expect(error.message).toContain('Last stderr:    Error: the toy broke')
  const started = troupe.events.filter(({ type }) => type === 'process.start')
  expect(started.map(({ agent }) => agent).sort()).toEqual(['bad', 'slow'])
  expect(started.filter(({ pid }) => isAlive(pid))).toEqual([])
  await troupe.spawn({ bad: { host } })
})

test('a program that does not exist is named', async ({ troupe }) => {
  const missing = toy({ launch: ({ spawn }) => spawn('/no/such/program', []) })
  await expect(troupe.spawn({ a: { host: missing } })).rejects.toThrow(/Could not start \/no\/such\/program: .*ENOENT/)
})

test.extend({ troupeOptions: { bootTimeout: 200 } })('a boot has a deadline', async ({ troupe }) => {
  await expect(troupe.spawn({ a: { host, env: { BOOT: 'hang' } } })).rejects.toThrow(
    'a (toy) did not start\nIt timed out after 200 ms.',
  )
})

test('a missing host can be told apart without failing', () => {
  const locate = () => {
    throw new Error('not installed')
  }
  expect([host.isInstalled(), toy({ locate }).isInstalled()]).toEqual([true, false])
})
