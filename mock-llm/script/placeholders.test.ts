import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../test/support/scratch.ts'
import { loadScript, startMockLlm } from '../index.ts'

function write(placeholders, steps) {
  const file = join(scratchDir(), 'a.yaml')
  writeFileSync(file, `version: 1\nplaceholders: ${placeholders}\nsteps: ${steps}\n`)
  return file
}

async function ask({ url }, content) {
  const body = JSON.stringify({ model: 'm', messages: [{ role: 'user', content }] })
  return (await fetch(`${url}/chat/completions`, { method: 'POST', body })).json()
}

test('a placeholder is filled for each request, inside other steps too, and other braces stay', async () => {
  const script = write(
    "{ who: { from: userMessage, regex: 'I am (.+)' } }",
    "[{ when: I am, steps: [{ repeat: { fault: length, step: { reply: [{ text: 'Hi {{who}} {{other}}' }] } } }] }]",
  )
  await using llm = await startMockLlm({ script })

  await ask(llm, 'I am A')
  await ask(llm, 'I am {{who}}')

  expect(llm.requests.map(({ outcome }) => outcome.text)).toEqual(['Hi A {{other}}', 'Hi {{who}} {{other}}'])
})

test("a troupe's value fails outside one", async () => {
  await using llm = await startMockLlm({ script: write('{ home: { from: home } }', "[{ text: '{{home}}' }]") })

  await ask(llm, 'hi')

  expect(llm.verify).toThrow('{{home}} stands for the home, which only an agent in a troupe has.')
})

test.for([
  ['{ b: { from: home } }', 'placeholders.b: expected a step that uses {{b}}'],
  ['{ a b: { from: home } }', 'expected a name of letters, digits and _'],
  ['{ a: { from: moon } }', 'one of home, project, cwd, session, toolResult, userMessage'],
  ['{ a: { from: toolResult, regex: id } }', 'one group'],
  ["{ a: { from: toolResult, regex: '(' } }", 'one group'],
])('%s is refused', async ([placeholders, message]) => {
  await expect(loadScript(write(placeholders, "[{ text: '{{a}}' }]"))).rejects.toThrow(message)
})
