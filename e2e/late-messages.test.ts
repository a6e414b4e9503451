// A message that a plugin is still handing to its host keeps the troupe from counting as idle.
import { dsh } from 'agent-troupe/dsh'
import { repeat, text } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { isQuick, isSelected } from './hosts/selection.ts'

const ROUNDS = Number(process.env.ROUNDS ?? 10)
const timeout = 30_000 + ROUNDS * 3000
const intercom = (name) => ({ plugins: [`../fixtures/intercom/lib/${name}.js`] })
const hosts = [
  dsh(intercom('dsh')),
  opencode({ version: 1, ...intercom('opencode') }),
  opencode({ version: 2, ...intercom('opencode') }),
  pi(intercom('pi')),
]

/** The rounds in which `.not.toHaveEvent` passed although the message came. */
async function falsePasses(receiver, send) {
  const rounds: number[] = []
  for (let round = 0; round < ROUNDS; round++) {
    const message = { type: 'message.user', text: new RegExp(`note ${round}!`) } as const
    await send(`note ${round}!`, round)
    const [verdict] = await Promise.allSettled([expect(receiver).not.toHaveEvent(message)])
    if (verdict.status === 'fulfilled') rounds.push(round)
    await expect(receiver).toHaveEventCount(message, 1)
  }
  return rounds
}

for (const host of hosts) {
  test.runIf(!isQuick && isSelected(host.name))(
    `${host.name}: an acknowledged send`,
    { timeout },
    async ({ troupe }) => {
      const { sender, receiver } = await troupe.spawn({
        sender: { host, script: [] },
        receiver: { host, script: [repeat(text('ok'))] },
      })
      await receiver.callTool('intercom', { action: 'name', alias: 'receiver' })
      const send = (message) => sender.callTool('intercom', { action: 'send', to: 'receiver', message })

      expect(await falsePasses(receiver, send)).toEqual([])
    },
  )
}

test.runIf(isSelected('opencode-v1'))(
  'opencode-v1: promptAsync(), with and without a reply',
  { timeout },
  async ({ troupe }) => {
    const host = opencode({ version: 1, plugins: ['../fixtures/opencode-plugins/waker.js'] })
    const { agent } = await troupe.spawn({ agent: { host, script: [repeat(text('ok'))] } })
    const send = (note, round) => agent.callTool('wake', { text: note, noReply: round % 2 === 1 })

    expect(await falsePasses(agent, send)).toEqual([])
    await expect(agent).toHaveEventCount({ type: 'turn.end' }, Math.ceil(ROUNDS / 2))
  },
)
