import { dsh } from 'agent-troupe/dsh'
import { gate, text, toolCall } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { describe, inject } from 'vitest'
import { isSelected } from './hosts/selection.ts'

test.override({ troupeOptions: { reuse: 'file' } })

// intercom-sabotage.test.ts sets the bugs, to show that each of these tests can fail. The run under Wine gives `agentEnv`.
const env = { INTERCOM_BUGS: process.env.INTERCOM_BUGS, ...inject('agentEnv') }
const binding = (name) => ({ plugins: [`../fixtures/intercom/lib/${name}.js`], env })
const onDsh = dsh(binding('dsh'))
const onV1 = opencode({ version: 1, ...binding('opencode') })
const onV2 = opencode({ version: 2, ...binding('opencode') })
const onPi = pi(binding('pi'))

describe('dsh with dsh', () => scenarios({ planner: onDsh, worker: onDsh }))
describe.runIf(isSelected('opencode-v2'))('opencode-v2 with opencode-v2', () =>
  scenarios({ planner: onV2, worker: onV2 }),
)
describe.runIf(isSelected('opencode-v1'))('opencode-v1 with opencode-v1', () =>
  scenarios({ planner: onV1, worker: onV1 }),
)
describe.runIf(isSelected('pi'))('pi with pi', () => scenarios({ planner: onPi, worker: onPi }))
describe.runIf(isSelected('dsh', 'opencode-v2', 'pi'))('mixed', () =>
  scenarios({ planner: onDsh, worker: onV2, reviewer: onPi }),
)

/** `cast` gives each role its host. Every role takes part in every scenario. */
function scenarios(cast) {
  const roles = Object.keys(cast)
  const allBut = (role) => roles.filter((other) => other !== role)
  const intercom = (args) => toolCall('intercom', args)
  const rosterLine = ({ name, session, cwd }) => `${name} (${session}) ${cwd}`

  /** A role without a script of its own follows `others`. */
  async function spawnCast(troupe, scripts) {
    const agents = await troupe.spawn(
      Object.fromEntries(roles.map((role) => [role, { host: cast[role], script: scripts[role] ?? scripts.others }])),
    )
    for (const role of roles) await agents[role].callTool('intercom', { action: 'name', alias: role })
    return agents
  }

  test('roster: the processes see each other', async ({ troupe }) => {
    const agents = await spawnCast(troupe, { others: [intercom({ action: 'list' }), text('seen')] })

    await Promise.all(roles.map((role) => agents[role].prompt('Who is there?')))

    expect(new Set(roles.map((role) => agents[role].pid)).size).toBe(roles.length)
    for (const role of roles) {
      const roster = (await agents[role].sessionLog()).find(({ type }) => type === 'tool.result')
      expect(roster.text.split('\n').sort()).toEqual(
        allBut(role)
          .map((other) => rosterLine(agents[other]))
          .sort(),
      )
    }
  })

  test('send: a message wakes its receiver', async ({ troupe }) => {
    const receivers = allBut('planner')
    const agents = await spawnCast(troupe, {
      planner: [...receivers.map((to) => intercom({ action: 'send', to, message: 'build the parser' })), text('sent')],
      others: [text('on it')],
    })
    const { planner } = agents
    const relay = {
      type: 'message.user',
      source: 'intercom',
      details: { sessionId: planner.session },
      text: /build the parser/,
    } as const

    await planner.prompt('Hand out the parser')

    for (const role of receivers) {
      await expect(await planner.sessionLog()).toHaveEvent({ type: 'tool.result', text: `Message sent to ${role}` })
      await expect(agents[role]).toHaveEventCount(relay, 1)
      await expect(agents[role]).toHaveEventsInOrder([relay, { type: 'turn.end', status: 'completed' }])
      await expect(await agents[role].sessionLog()).toHaveEventsInOrder([
        relay,
        { type: 'message.assistant', text: 'on it' },
      ])
    }
  })

  test('ask: the worker is blocked until it has a reply', async ({ troupe }) => {
    const advisers = allBut('worker').map((role) => ({ role, thinking: gate() }))
    const agents = await spawnCast(troupe, {
      worker: advisers.flatMap(({ role }) => [
        intercom({ action: 'ask', to: role, message: 'tabs or spaces?' }),
        text('spaces then'),
      ]),
      ...Object.fromEntries(
        advisers.map(({ role, thinking }) => [
          role,
          [text('ready'), thinking, intercom({ action: 'reply', message: 'spaces' }), text('answered')],
        ]),
      ),
    })
    const { worker } = agents

    for (const { role, thinking } of advisers) {
      // pi writes no session file before its first turn.
      await agents[role].prompt('Get ready')
      const turn = worker.prompt(`Ask the ${role} about the style`)

      // The adviser has the question, and its model has yet to answer.
      const pending = thinking.arrived.then(() => worker.callTool('intercom', { action: 'pending' }))
      await expect(worker).not.toHaveEvent({ type: 'tool.result', text: new RegExp(role) }, { until: pending })
      expect((await pending).text).toContain(`to ${role}: tabs or spaces?`)
      await expect(await worker.sessionLog()).toHaveEvent({ type: 'tool.call', args: { action: 'ask', to: role } })
      await expect(await agents[role].sessionLog()).toHaveEvent({
        type: 'message.user',
        source: 'intercom',
        text: /tabs or spaces/,
      })

      thinking.release()

      expect((await turn).text).toBe('spaces then')
      await expect(await worker.sessionLog()).toHaveEvent({ type: 'tool.result', text: `Reply from ${role}: spaces` })
    }
  })

  test.for(['stop', 'kill'])('reconnect: after a %s the worker gets its mail once', async (end, { troupe }) => {
    const agents = await spawnCast(troupe, {
      planner: [
        intercom({ action: 'ask', to: 'worker', message: 'are you there?' }),
        intercom({ action: 'send', to: 'worker', message: 'run the tests' }),
        text('left a note'),
        text('thanks'),
      ],
      worker: [
        text('ready'),
        ...allBut('worker').map((to) => intercom({ action: 'send', to, message: 'all green' })),
        text('done'),
      ],
      others: [text('thanks')],
    })
    const { planner, worker } = agents
    await worker.prompt('Get ready')
    const { pid } = worker
    const onRoster = rosterLine(worker)
    const mail = { type: 'message.user', source: 'intercom', text: /run the tests/ } as const

    await worker[end]()
    await planner.prompt('Reach the worker')

    await expect(await planner.sessionLog()).toHaveEventsInOrder([
      { type: 'tool.result', isError: true, text: /not currently connected/ },
      { type: 'tool.result', isError: false, text: /queued for worker/ },
    ])
    await expect(await worker.sessionLog()).not.toHaveEvent(mail)

    await worker.restart()

    await expect(worker).toHaveEventCount(mail, 1)
    for (const role of allBut('worker')) {
      await expect(agents[role]).toHaveEvent({ type: 'message.user', source: 'intercom', text: /all green/ })
    }
    await expect(await worker.sessionLog()).toHaveEventCount(mail, 1)
    await expect(await worker.sessionLog()).toHaveEventsInOrder([{ text: 'ready' }, mail, { text: 'done' }])
    expect(worker.pid).not.toBe(pid)
    expect((await planner.callTool('intercom', { action: 'list' })).text.split('\n')).toContain(onRoster)
  })
}
