import { expect, onTestFinished, test, vi } from 'vitest'
import { text } from '../../mock-llm/index.ts'
import { host } from '../../test/support/toy/toy.ts'
import { createTroupe } from './open-troupe.ts'

test('in a terminal, a wait at rest says what it wants, and goes on waiting', async () => {
  vi.stubEnv('FORCE_TTY', 'true')
  const printed = Promise.withResolvers()
  const stderr = vi
    .spyOn(process.stderr, 'write')
    .mockImplementation((line) => /Still waiting/.test(line) && printed.resolve(line))
  onTestFinished(() => {
    stderr.mockRestore()
    vi.unstubAllEnvs()
  })
  await using troupe = await createTroupe()
  const { agent } = await troupe.spawn({ agent: { host, script: [text('hello'), text('bye')] } })
  await agent.prompt('One')

  const waiting = agent.waitFor({ type: 'message.assistant', text: 'bye' })

  expect(await printed.promise).toMatch(/agent never logged .*'bye'.*Nearest event: .*hello/s)
  await agent.prompt('Two')
  expect((await waiting).text).toBe('bye')
})
