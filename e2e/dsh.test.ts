import { dsh } from 'agent-troupe/dsh'
import { gate, httpError, reply, text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'

const host = dsh({ plugins: [{ path: '../fixtures/dsh-plugins/tools.js', config: { prefix: '> ' } }] })

const recorded = (events) => events.filter(({ raw }) => raw).map(({ seq, time, ...event }) => event)

test('turns, tools and errors read the same live and in the log, also after a crash', async ({ troupe }) => {
  const { agent } = await troupe.spawn({
    agent: {
      host,
      script: [
        reply(text('Trying both'), toolCall('echo', { text: 'héllo 🎭' }), toolCall('fail')),
        text('one worked'),
        httpError(401, { message: 'bad key' }),
        toolCall('hang'),
        text('back again'),
      ],
    },
  })

  const turn = await agent.prompt('Try the tools')
  expect(turn.text).toBe('one worked')
  await expect(turn.events).toHaveEventsInOrder([
    { type: 'turn.start' },
    { type: 'message.user', source: 'user', text: 'Try the tools' },
    { type: 'tool.call', name: 'echo', args: { text: 'héllo 🎭' } },
    { type: 'tool.result', name: 'echo', text: '> héllo 🎭', isError: false },
    { type: 'tool.result', name: 'fail', text: /it broke/, isError: true },
    { type: 'turn.end', status: 'completed' },
  ])
  await expect(agent.prompt('Again')).rejects.toThrow(/The turn failed: bad key/)

  const cutOff = agent.prompt('Hang')
  await agent.waitFor({ type: 'tool.call', name: 'hang' })
  await agent.kill()
  await expect(cutOff).rejects.toThrow(/It was killed after/)
  expect(recorded(await agent.sessionLog())).toEqual(recorded(agent.events))

  await agent.restart()
  await expect(agent).toHaveEventsInOrder([
    { type: 'process.start', phase: 2 },
    { type: 'tool.result', name: 'hang', isError: true },
    { type: 'turn.end', status: 'interrupted' },
  ])
  await agent.prompt('Still there?')
  expect(agent.llm.requests.at(-1).messages[0].text).toBe('Try the tools')
  expect(await agent.stop()).toEqual({ code: 0, signal: null })
  expect(recorded(await agent.sessionLog())).toEqual(recorded(agent.events))
})

test('direct calls, queued prompts and interrupts', async ({ troupe }) => {
  const busy = gate()
  const { agent } = await troupe.spawn({
    agent: { host, script: [text('first'), text('second'), reply(text('half'), busy, text(' done')), text('next')] },
  })

  expect(await agent.callTool('echo', { text: 'hi' })).toEqual({
    text: '> hi',
    isError: false,
    details: { text: '> hi' },
  })
  expect(await agent.callTool('nope')).toMatchObject({ isError: true, text: expect.stringContaining('nope') })
  expect(agent.llm.requests).toEqual([])

  // dsh has written no log yet, so there is none to resume.
  await agent.restart()
  const turns = await Promise.all([agent.prompt('same'), agent.prompt('same')])
  expect(turns.map((turn) => turn.text)).toEqual(['first', 'second'])

  const turn = agent.prompt('Take your time')
  await busy.arrived
  await agent.interrupt()
  expect((await turn).status).toBe('interrupted')
  expect((await agent.prompt('And now?')).text).toBe('next')
})

test('overlay rows apply, and the titler that one turns back on takes no step', async ({ troupe }) => {
  const overlay = [
    { id: 'system-prompt', config: { persona: 'You are a "pirate": !!js 1' } },
    { id: 'session-title-llm', disabled: false },
  ]
  const { agent } = await troupe.spawn({ agent: { host: dsh({ overlay }), script: [text('arr')] } })

  expect((await agent.prompt('Hello')).text).toBe('arr')

  await expect(agent).toHaveEvent({ type: 'llm.request', side: 'title' })
  await expect(agent).toHaveEvent({ type: 'llm.request', text: 'Hello', request: { system: /a "pirate": !!js 1/ } })
})

test("a plugin's own sessions and log are seen", async ({ troupe }) => {
  const busy = gate()
  const { agent } = await troupe.spawn({ agent: { host, script: [busy, text('from the child')] } })
  await agent.callTool('complain')
  await expect(agent).toHaveEvent({ type: 'output', text: '[warn] tools: disk is 99% full' })
  expect(agent.events.filter((event) => event.type === 'output' && event.text.startsWith('[info]'))).toEqual([])

  await agent.callTool('fork', { text: 'Work on your own' })
  await busy.arrived
  await agent.idle()
  const absent = expect(agent).not.toHaveEvent({ text: 'from the child' })
  await agent.sessionLog()
  busy.release()

  await expect(absent).rejects.toThrow(/should not have/)
  await expect(await agent.sessionLog('child')).toHaveEvent({ text: 'from the child', session: 'child' })
  await expect(agent.sessionLog('typo')).rejects.toThrow("agent has no log of a session 'typo'")
})
