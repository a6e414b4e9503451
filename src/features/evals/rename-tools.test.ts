import { expect, test } from 'vitest'
import { repeat, reply, text, toolCall, when } from '../../../mock-llm/index.ts'
import { renameTools } from './rename-tools.ts'

test('a tool is renamed at any depth, and in what a function returns', async () => {
  const nested = (name) => when('go', repeat(reply(text('save'), toolCall(name))))
  expect(renameTools(nested('save'), (name) => `x_${name}`)).toEqual(nested('x_save'))
  expect(
    await renameTools(
      () => toolCall('save'),
      (name) => `x_${name}`,
    )({}),
  ).toEqual(toolCall('x_save'))
})
