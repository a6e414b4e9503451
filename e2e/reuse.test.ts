// On every host: a kept process serves a second test as a fresh one would, and a restart is booted ahead of time.
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { test as base, expect } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { childrenIn } from '../test/support/children.ts'
import { isSelected } from './hosts/selection.ts'

const test = base.extend({ troupeOptions: { reuse: 'file' } })

const entries = import.meta.glob(['./hosts/*.ts', '!./hosts/selection.ts'], { import: 'default' })
const kinds = (events) =>
  events.filter(({ type }) => /^(message|tool|turn)\./.test(type)).map(({ type, source }) => [type, source])

for (const [file, load] of Object.entries(entries)) {
  const name = file.slice('./hosts/'.length, -'.ts'.length)
  if (name !== 'acp' && !isSelected(name)) continue
  const { host, tool } = await load()
  const can = (capability) => !host.unsupported?.[capability]

  describe.runIf(host.reuse)(name, () => {
    let first: Awaited<ReturnType<typeof play>>['seen']

    async function play(troupe, word, options = {}) {
      const script = [toolCall(tool.name, tool.args), text(`${word} answer`)]
      const { agent } = await troupe.spawn({ agent: { host, script, files: { [`${word}.txt`]: word }, ...options } })
      expect(readdirSync(agent.cwd).filter((name) => name !== '.git')).toEqual([`${word}.txt`])
      expect((await agent.prompt(`${word} question`)).text).toBe(`${word} answer`)
      await expect(agent).toHaveEvent({ type: 'tool.result', text: tool.result, session: agent.session })
      expect(agent.llm.requests.map(({ text }) => text)).toEqual([`${word} question`, ''])
      writeFileSync(join(agent.cwd, 'output.txt'), '')
      const log = can('sessionLog') ? await agent.sessionLog() : []
      const { pid, session } = agent
      return { agent, log, seen: { pid, session, events: kinds(agent.events), log: kinds(log) } }
    }

    test('a first test starts the process', async ({ troupe }) => {
      first = (await play(troupe, 'aardvark')).seen
    })

    test('the next gets it, with nothing of the first', async ({ troupe }) => {
      const { agent, log, seen } = await play(troupe, 'badger')

      expect(seen).toEqual({ ...first, session: agent.session })
      const all = JSON.stringify([troupe.events, agent.llm.requests, log])
      for (const old of ['aardvark', first.session]) expect(all).not.toContain(old)
      if (can('callTool'))
        expect(await agent.callTool(tool.name, tool.args)).toMatchObject({ text: expect.stringMatching(tool.result) })
    })

    test.runIf(process.platform === 'linux')('it restarts into its new session', async ({ troupe }) => {
      const { agent, seen } = await play(troupe, 'camel', { prebootRestarts: host.preboot ? 1 : 0 })
      expect(seen.pid).toBe(first.pid)
      const waiting = () => childrenIn(troupe.home).filter((pid) => pid !== first.pid)
      await expect.poll(waiting, { timeout: 30_000 }).toHaveLength(host.preboot ? 1 : 0)
      const [spare] = waiting()

      await agent.kill()
      await agent.restart()
      agent.llm.add(toolCall(tool.name, tool.args), text('again'))
      const { events } = await agent.prompt('Go on')

      expect([agent.session, agent.pid]).toEqual([seen.session, spare ?? agent.pid])
      expect(agent.llm.requests.at(-1).messages.map(({ text }) => text)).toContain('camel answer')
      await expect(events).toHaveEvent({ type: 'tool.result', text: tool.result, isError: false })
      await expect(agent).toHaveEventCount({ type: 'message.assistant' }, 2)
      if (can('sessionLog')) await expect(await agent.sessionLog()).toHaveEventCount({ type: 'message.assistant' }, 2)
    })
  })
}
