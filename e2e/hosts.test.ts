// The same tests on every host. Each file in hosts/ names a host, one of its tools, and a call that needs approval.
import { existsSync, readFileSync } from 'node:fs'
import { gate, httpError, repeat, text, toolCall, when } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { describe, vi } from 'vitest'
import { isAlive } from '../test/support/alive.ts'
import { isSelected } from './hosts/selection.ts'

const entries = import.meta.glob(['./hosts/*.ts', '!./hosts/selection.ts'], { import: 'default' })
const SESSION_EVENT = /^(message|tool)\./

/** What a session's events say, without what the live stream and the log may each have of their own. */
function gist(events, session) {
  return events
    .filter((event) => event.session === session && SESSION_EVENT.test(event.type))
    .map(({ type, text, source, name, args, callId, isError }) => ({ type, text, source, name, args, callId, isError }))
}

for (const [file, load] of Object.entries(entries)) {
  const name = file.slice('./hosts/'.length, -'.ts'.length)
  if (!['command', 'acp'].includes(name) && !isSelected(name)) continue
  const { host, tool, approval, errorStatus = 400 } = await load()
  const can = (capability) => !host.unsupported?.[capability]

  describe(name, () => {
    test('a prompt, a tool round trip and a model error, with nothing leaked or left', async ({
      troupe,
      onTestFinished,
    }) => {
      vi.stubEnv('OPENAI_API_KEY', 'decoy-key')
      vi.stubEnv('ANTHROPIC_API_KEY', 'decoy-key')
      onTestFinished(() => void vi.unstubAllEnvs())
      const script = [
        text('héllo 🎭'),
        toolCall(tool.name, tool.args),
        text('it worked'),
        when('Fail now', repeat(httpError(errorStatus, { message: 'scripted failure' }))),
        text('recovered'),
      ]
      const { agent } = await troupe.spawn({ agent: { host, script } })

      expect((await agent.prompt('Say "hello"\nin two lines')).text).toBe('héllo 🎭')
      const turn = await agent.prompt('Use the tool')
      await expect(turn.events).toHaveEventsInOrder([
        { type: 'turn.start' },
        { type: 'message.user', source: 'user', text: 'Use the tool' },
        { type: 'tool.call', name: tool.name, args: tool.args },
        { type: 'tool.result', name: tool.name, text: tool.result, isError: false },
        { type: 'message.assistant', text: 'it worked' },
        { type: 'turn.end', status: 'completed' },
      ])
      await expect(agent.prompt('Fail now')).rejects.toThrow(/The turn failed: .*scripted failure/s)

      // A side request that took a step would have shifted these.
      const turns = agent.llm.requests.filter(({ side }) => !side)
      expect(turns.map(({ text }) => text)).toEqual(['Say "hello"\nin two lines', 'Use the tool', '', 'Fail now'])
      expect((await agent.prompt('Go on')).text).toBe('recovered')
      expect(agent.llm.requests.findLast(({ side }) => !side).text).toBe('Go on')
      expect(turns[2].toolResults).toMatchObject([{ text: expect.stringMatching(tool.result) }])
      expect(JSON.stringify(agent.llm.requests)).not.toContain(process.cwd())
      if (process.platform === 'linux') {
        expect(readFileSync(`/proc/${agent.pid}/environ`, 'utf8')).not.toContain('decoy-key')
      }

      const direct = agent.callTool(tool.name, tool.args)
      if (can('callTool'))
        expect(await direct).toMatchObject({ text: expect.stringMatching(tool.result), isError: false })
      else await expect(direct).rejects.toThrow(host.unsupported.callTool)

      const pids = [agent.pid, ...(await troupe.strays()).map(({ pid }) => pid)]
      await troupe.close()
      expect([pids.filter(isAlive), existsSync(troupe.home)]).toEqual([[], false])
    })

    test('an interrupt, a kill and a restart into the same session, with the log equal to the live events', async ({
      troupe,
    }) => {
      const busy = gate()
      const script = [
        toolCall(tool.name, tool.args),
        text('first answer'),
        busy,
        text('never said'),
        text('second answer'),
      ]
      const { agent } = await troupe.spawn({ agent: { host, script } })
      const { session, pid } = agent
      await agent.prompt('First question')

      const slow = agent.prompt('Take your time')
      await busy.arrived
      if (can('interrupt')) {
        await agent.interrupt()
        expect((await slow).status).toBe('interrupted')
      } else {
        await expect(agent.interrupt()).rejects.toThrow(host.unsupported.interrupt)
      }

      await agent.kill()
      if (can('sessionLog')) expect(gist(await agent.sessionLog(), session)).toEqual(gist(agent.events, session))
      else await expect(agent.sessionLog()).rejects.toThrow(host.unsupported.sessionLog)

      await agent.restart()
      expect((await agent.prompt('Second question')).text).toBe('second answer')
      expect([agent.session, agent.pid === pid]).toEqual([session, false])
      expect(agent.llm.requests.findLast(({ side }) => !side).text).toBe('Second question')
      const remembered = agent.llm.requests.findLast(({ side }) => !side).messages.map(({ text }) => text)
      expect(remembered).toContain('first answer')
      if (can('sessionLog')) expect(gist(await agent.sessionLog(), session)).toEqual(gist(agent.events, session))
    })

    test.runIf(can('permissions'))(
      'a permission ask waits for the test or a policy, and is named while it is open',
      async ({ troupe }) => {
        let policy: string | undefined
        const script = [approval.step, text('done'), approval.step]
        const { agent } = await troupe.spawn({
          agent: { host: approval.host, script, permissions: () => policy, allowUnusedSteps: true },
        })

        const turn = agent.prompt('Do it')
        const ask = await agent.waitFor({ type: 'permission.ask' })
        await expect(agent.idle({ timeout: 20 })).rejects.toThrow(
          `Unanswered:     agent asks for permission to use ${ask.tool}`,
        )
        await agent.answer(ask, 'allow')
        await expect((await turn).events).toHaveEvent({ type: 'tool.result', text: approval.result, isError: false })
        await expect(agent).toHaveEvent({ type: 'permission.reply', id: ask.id, allowed: true })

        // Some hosts tell the model of a refusal, and some end the turn.
        policy = 'deny'
        agent.llm.add(text('refused'))
        const after = agent.events.at(-1)
        await agent.prompt('Do it again')
        await expect(agent).toHaveEvent({ type: 'permission.reply', allowed: false }, { after })
        await expect(agent).not.toHaveEvent({ type: 'tool.result', isError: false }, { after })
      },
    )
  })
}
