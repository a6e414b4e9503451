import { join } from 'node:path'
import { vi } from 'vitest'
import { gate, httpError, text } from '../../../mock-llm/index.ts'
import { inHome } from '../../base/in-home.ts'
import { createTroupe } from '../../features/open-troupe.ts'
import { expect, test } from '../../vitest/index.ts'
import { command } from './index.ts'

// #region prompt-args
const host = command({ command: './testing/ask.js', promptArgs: (prompt) => ['--print', prompt] })
// #endregion

test('with stdin closed, a program runs to its end before the troupe is at rest', async ({ troupe }) => {
  const once = command({ command: './testing/ask.js', args: ['Say hi'], stdin: 'close' })
  const held = gate(text('hi'))
  const { a } = await troupe.spawn({ a: { host: once, script: [held], allowExit: true } })
  const counted = expect(a).toHaveEventCount({ type: 'output', text: 'hi' }, 1)
  const silent = expect(a).not.toHaveEvent({ type: 'message.assistant' })

  await expect(a.prompt('more')).rejects.toThrow(/stdin is closed.*promptArgs/)
  await expect(a.write('more')).rejects.toThrow('stdin is closed')
  await held.arrived
  held.release()

  await expect(silent).rejects.toThrow('message.assistant')
  await counted
})

test('each prompt is one run, and a run that fails ends the agent', async ({ troupe }) => {
  const script = [text('one'), text('two'), httpError(429), httpError(400)]
  const { a } = await troupe.spawn({ a: { host, script, allowExit: true } })

  const turns = await Promise.all([a.prompt('two\nlines; $HOME'), a.prompt('next')])

  expect(turns.map((turn) => turn.text)).toEqual(['one', 'two'])
  expect(a.llm.requests.map((request) => request.text)).toEqual(['two\nlines; $HOME', 'next'])
  expect(a.events.filter(({ type }) => type === 'output').map((event) => event.text)).toEqual(['one', 'two'])
  await expect(a.prompt('given up')).rejects.toThrow('The program exited before the model had finished')
  await expect(a.prompt('refused')).rejects.toThrow(/exited with code 1[\s\S]*The model said 400/)
})

test('each run gets real paths for inHome()', async ({ troupe }) => {
  const args = ['-p', 'process.argv.slice(1).join()', inHome('a')]
  const { a } = await troupe.spawn({
    a: { host: command({ command: process.execPath, args, promptArgs: () => [inHome('b')] }) },
  })

  await expect(a.prompt('hi')).rejects.toThrow('without running a turn')

  await expect(a).toHaveEvent({ type: 'output', text: `${join(troupe.home, 'a')},${join(troupe.home, 'b')}` })
})

test('TROUPE_INSPECT looks at the program, and not at the process that runs it', async ({ onTestFinished }) => {
  vi.stubEnv('TROUPE_INSPECT', 'a')
  onTestFinished(vi.unstubAllEnvs)
  await using troupe = await createTroupe()

  const spawning = troupe.spawn({ a: { host: command({ command: 'git', promptArgs: Array.of }) } })

  await expect(spawning).rejects.toThrow('can only debug a program that runs on Node, and a is git')
})

test('stop() reaches the run that is under way', async ({ troupe }) => {
  const held = gate(text('never'))
  const { a } = await troupe.spawn({ a: { host, script: [held] } })
  const turn = a.prompt('hi').catch((error) => error.message)

  expect(await a.stop({ once: held })).toEqual({ code: null, signal: 'SIGTERM' })

  expect(await turn).toContain('was stopped')
  expect(await troupe.strays()).toEqual([])
})

test.for([
  [{ stdin: 'closed' }, "'stdin' must be one of 'open', 'close'"],
  [{ stdin: 'close', formatPrompt: String }, "'formatPrompt' makes a line for stdin"],
  [{ promptArgs: Array.of, ready: 'up' }, "'ready' cannot go with 'promptArgs'"],
  [{ promptArgs: Array.of, stdin: 'open' }, "stdin: 'open' cannot go with 'promptArgs'"],
])('options that would be ignored are refused (%#)', ([options, message]) => {
  expect(() => command({ command: 'x', ...options })).toThrow(message)
})
