// Options that name a path in the scratch home, and arguments that belong to one agent.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { command, inHome } from 'agent-troupe'
import { text } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { isSelected } from './hosts/selection.ts'

const timeout = 60_000

test("a process gets the real paths, and its agent's arguments last", async ({ troupe }) => {
  const script = 'echo "$0 $1 $HOSTS $OWN"; cat note; read line'
  const host = command({ command: 'sh', args: ['-c', script, inHome('a')], env: { HOSTS: inHome('c') }, ready: /\/e$/ })
  const files = { note: `${inHome('e')}\n` }

  const { agent } = await troupe.spawn({ agent: { host, args: [inHome('b')], env: { OWN: inHome('d') }, files } })

  const output = agent.events.flatMap((event) => (event.type === 'output' ? event.text.split(' ') : []))
  expect(output).toEqual(['a', 'b', 'c', 'd', 'e'].map((name) => join(troupe.home, name)))
})

test.runIf(isSelected('pi'))("pi's log is read where the agent's arguments put it", { timeout }, async ({ troupe }) => {
  const { agent } = await troupe.spawn({
    agent: { host: pi(), args: ['--session-dir', inHome('logs')], script: [text('ok')] },
  })

  await agent.prompt('Hello')

  expect(readdirSync(join(troupe.home, 'logs'))).toHaveLength(1)
  expect(await agent.sessionLog()).toContainEqual(expect.objectContaining({ text: 'Hello' }))
})

for (const version of [1, 2])
  test.runIf(isSelected(`opencode-v${version}`))(
    `opencode v${version} agents can share their data`,
    { timeout },
    async ({ troupe }) => {
      const host = opencode({ version, shareData: true })
      const { one, two } = await troupe.spawn({ one: { host, script: [text('ok')] }, two: { host } })

      await one.prompt('Hello')

      expect(existsSync(join(troupe.home, '.local/share/opencode/opencode.db'))).toBe(true)
      expect(await two.sessionLog(one.session)).toContainEqual(expect.objectContaining({ text: 'Hello' }))
      await expect(two).not.toHaveEvent({ type: 'message.user' })
    },
  )
