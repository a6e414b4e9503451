import { dsh } from 'agent-troupe/dsh'
import { text } from 'agent-troupe/mock-llm'
import { test as base, expect } from 'agent-troupe/vitest'
import { isQuick } from './hosts/selection.ts'

const test = base.skipIf(isQuick)

test('lean offers the tools of stock, minimal offers none, and each service that is left out has a profile', async ({
  troupe,
}) => {
  const agent = (profile) => ({
    host: dsh({ profile, plugins: ['../fixtures/dsh-plugins/services.js'] }),
    script: [text('ok')],
  })
  const agents = await troupe.spawn({ stock: agent('stock'), lean: agent(undefined), minimal: agent('minimal') })
  const [stock, lean, minimal] = await Promise.all(
    Object.values(agents).map(async (agent) => {
      await agent.prompt('Hello')
      const { text } = await agent.waitFor({ type: 'output', text: /^services: / })
      return { tools: agent.llm.requests[0].tools.map(({ name }) => name), services: text.slice(10).split(',') }
    }),
  )

  expect(stock.tools).toEqual(expect.arrayContaining(['bash', 'read_image']))
  expect(lean.tools).toEqual(stock.tools)
  expect(minimal.tools).toEqual([])
  expect(lean.services.length).toBeLessThan(stock.services.length)
  const { explainBoot } = dsh({ profile: 'minimal' })
  for (const service of stock.services.filter((name) => !minimal.services.includes(name))) {
    const { fix } = explainBoot(`plugin.js: pending (waiting for service: ${service})`)
    expect(fix, service).toBe(`Use dsh({ profile: '${lean.services.includes(service) ? 'lean' : 'stock'}' }).`)
  }
})

test('a plugin that needs what the profile left out is told which one to use', async ({ troupe }) => {
  const host = dsh({ profile: 'minimal', plugins: ['../fixtures/dsh-plugins/needs-shell.js'] })

  await expect(troupe.spawn({ agent: { host } })).rejects.toThrow(
    /the profile 'minimal' leaves out: shell\nFix: +Use dsh\(\{ profile: 'lean' \}\)/,
  )
})

test('a restart that was booted ahead resumes all that happened meanwhile', async ({ troupe }) => {
  const { agent } = await troupe.spawn({
    agent: { host: dsh({ profile: 'minimal' }), script: [text('one'), text('two')], prebootRestarts: 1 },
  })
  await agent.prompt('First')
  await agent.kill()
  await agent.restart()
  await agent.prompt('Second')

  expect(agent.llm.requests[1].messages.map(({ text }) => text)).toEqual(['First', 'one', 'Second'])
  await expect(agent).toHaveEventCount({ type: 'message.assistant' }, 2)
})
