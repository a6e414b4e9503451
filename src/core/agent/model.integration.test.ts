import { HttpResponse, http } from 'msw'
import { vi } from 'vitest'
import { gate, repeat, text, toolCall } from '../../../mock-llm/index.ts'
import { failureOf, host } from '../../../test/support/toy/toy.ts'
import { toyWorker } from '../../../test/support/toy/worker-host.ts'
import { createTroupe } from '../../features/open-troupe.ts'
import { command } from '../../hosts/command/index.ts'
import { expect, test } from '../../vitest/index.ts'

test("an agent takes a script file from the test's folder, and handlers", async ({ troupe }) => {
  const handlers = [http.get('/ping', () => HttpResponse.text('pong'))]
  const { a } = await troupe.spawn({ a: { host, script: '../../../test/support/toy/greeting.yaml', handlers } })

  expect((await a.prompt('hi')).text).toBe('hello')
  expect(await (await fetch(`${a.llm.url}/ping`)).text()).toBe('pong')
})

test.for([
  [{ script: 'nope.yaml' }, "The script file 'nope.yaml' does not exist."],
  [{ script: 'hello' }, "Write it as [text('hi')]"],
  [{ handlers: [() => {}] }, /^Agent 'a'.*msw request handlers/],
])('%o is refused', async ([options, message], { troupe }) => {
  await expect(troupe.spawn({ a: { host, ...options } })).rejects.toThrow(message)
})

test("the troupe's strict decides whether a call of an unoffered tool fails", async ({ onTestFinished }) => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => stderr.mockRestore())
  // The toy does not offer this tool, but every JavaScript object has it.
  const run = async (strict) => {
    await using troupe = await createTroupe({ strict })
    const { a } = await troupe.spawn({
      a: { host, script: [toolCall('toString'), repeat(text('done'), { optional: true })] },
    })
    return (await a.prompt('hi')).text
  }
  const problem = "The mock LLM of a has a script that calls the tool 'toString'"

  expect(await run(false)).toBe('done')
  expect(stderr.mock.calls).toEqual([[expect.stringContaining(problem)]])
  const error = await failureOf(run(true))
  expect((error.suppressed ?? error).message).toContain(problem)
})

test('every wait says so if the agent never called its mock', async ({ troupe }) => {
  const deaf = command({ command: process.execPath, args: ['-e', 'process.stdin.resume()'] })
  const { a, b } = await troupe.spawn({ a: { host: deaf }, b: { host, script: [text('hi')] } })
  await b.prompt('hi')
  const soon = { timeout: 20 }

  for (const wait of [() => a.prompt('hi', soon), () => a.idle(soon), () => a.waitFor({ type: 'turn.end' }, soon)]) {
    await expect(wait()).rejects.toThrow('the agent never called its mock')
  }
  expect((await failureOf(b.waitFor({ type: 'tool.call' }, soon))).message).not.toContain('never called')
})

test('an orchestrator is not told that it never called its mock', async ({ troupe }) => {
  const { boss } = await troupe.spawn({
    boss: { host: command({ command: 'sh' }) },
    worker: { host: toyWorker, spawnedBy: 'boss', allowNoLaunch: true },
  })

  const { message } = await failureOf(boss.waitFor({ type: 'output', text: 'done' }, { timeout: 20 }))

  expect(message).toContain('boss never logged')
  expect(message).not.toContain('never called')
})

const hidden = gate(text('never'))

test("a module's gate in a function is rejected when this test's troupe ends", async () => {
  const troupe = await createTroupe()
  await troupe.spawn({ a: { host, script: [() => hidden], allowUnusedSteps: true } })
  const { arrived } = hidden
  await troupe.close()
  await expect(arrived).rejects.toThrow('The test ended first.')
})
