import { host, toy } from '../../../test/support/toy/toy.ts'
import { expect, test } from '../../vitest/index.ts'

const form = (required) => ({ text: 'Who?', fields: { name: { type: 'string', required } } })

async function spawnAsker(troupe, permissions) {
  const [answers, launched] = [[], {}]
  const asker = toy({ launch: (context) => host.launch(Object.assign(launched, context)) })
  const { a } = await troupe.spawn({ a: { host: asker, permissions } })
  const ask = (question) => {
    launched.ask(question, (fields) => answers.push(fields))
    return a.events.findLast(({ type }) => type === 'question')
  }
  return { a, ask, answers }
}

test('an answer has to fit the fields, and a wait that fails names the open question', async ({ troupe }) => {
  const { a, ask, answers } = await spawnAsker(troupe)
  const question = ask(form(true))

  await expect(a.answer(question, { nmae: 'Ada' })).rejects.toThrow("has no field 'nmae'. Its fields are: 'name'.")
  await expect(a.answer(question, 'allow')).rejects.toThrow("needs the field 'name'")
  await expect(a.answer(question, 'Ada')).rejects.toThrow('is an object of fields')
  await expect(a.waitFor({ type: 'turn.end' }, { timeout: 1 })).rejects.toThrow(
    'a asks "Who?". Call agent.answer(question, { name: … })',
  )
  await a.answer(question, { name: 'Ada' })

  await expect(a.answer(question, 'deny')).rejects.toThrow('still open')
  expect(answers).toEqual([{ name: 'Ada' }])
  await expect(a).toHaveEvent({ type: 'question.reply', id: question.id, answer: { name: 'Ada' } })
})

test.for([
  ['allow', [{}]],
  ['deny', [undefined, undefined, undefined]],
])("the policy '%s' makes no answer up", async ([permissions, expected], { troupe }) => {
  const { ask, answers } = await spawnAsker(troupe, permissions)

  for (const question of [form(true), form(false), { text: 'Sign in', fields: {}, url: 'http://localhost' }])
    ask(question)

  expect(answers).toEqual(expected)
})
