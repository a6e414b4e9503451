import { setImmediate } from 'node:timers/promises'
import { gate, text, when } from '../../../mock-llm/index.ts'
import { expect, test } from '../../vitest/index.ts'
import { command } from './index.ts'

/** A program that runs `body` for each line. `ask` names the conversation in the system prompt. */
function program(body, options) {
  const source = `const ask = (system, content) => fetch(process.env.OPENAI_BASE_URL + '/chat/completions', {
      method: 'POST',
      body: JSON.stringify({ model: 'm', messages: [{ role: 'system', content: system }, { role: 'user', content }] }),
    }).then((response) => response.json())
    require('readline').createInterface({ input: process.stdin }).on('line', async (line) => { ${body} })`
  return command({ command: process.execPath, args: ['-e', source], ...options })
}

test('a title request is no turn', async ({ troupe }) => {
  const sideRequest = ({ system }) => (system === 'title' ? 'title' : undefined)
  const host = program("await ask('title', line); await ask('chat', line)", { sideRequest })
  const { a } = await troupe.spawn({ a: { host, script: [text('the answer')] } })

  expect((await a.prompt('hi')).text).toBe('the answer')
  await expect(a).toHaveEventCount({ type: 'turn.end' }, 1)
})

test('prompt() waits for each conversation that got the prompt, and for no other', async ({ troupe }) => {
  const body = "ask('coder', 'Do: ' + line); ask('critic', 'Judge: ' + line); ask('janitor', 'sweep')"
  const host = program(body, { sessionOf: ({ system }) => system })
  const gates = { coder: gate(text('done')), critic: gate(text('done')), janitor: gate(text('swept')) }
  const script = Object.entries(gates).map(([session, step]) => when({ session }, step))
  const { a } = await troupe.spawn({ a: { host, script } })
  const turn = a.prompt('the task')
  await Promise.all(Object.values(gates).map(({ arrived }) => arrived))
  const [first, second] = a.events.filter(({ source }) => source === 'user').map(({ session }) => session)

  gates[first].release()
  await a.waitFor({ type: 'turn.end', session: first })
  expect(await Promise.race([turn, setImmediate('still waiting')])).toBe('still waiting')
  gates[second].release()

  expect((await turn).text).toBe('done')
  gates.janitor.release()
  await a.idle()
  expect(a.events.at(-1)).toMatchObject({ type: 'turn.end', session: 'janitor' })
})

test('write() sends the line as it is, and waits for no turn', async ({ troupe }) => {
  const { a } = await troupe.spawn({
    a: { host: program("console.log('got', line)", { formatPrompt: JSON.stringify }) },
  })

  await a.write('a "task"')

  await expect(a).toHaveEvent({ type: 'output', text: 'got a "task"' })
  await a.idle()
  await expect(a.write('two\nlines')).rejects.toThrow('write() takes one line of text')
})
