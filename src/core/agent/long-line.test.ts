import { expect, test } from 'vitest'
import { createTroupe, defineHost } from '../../index.ts'

test('a protocol line of more than 64 MiB fails the test at once, and names the limit', async () => {
  const troupe = await createTroupe()
  const host = defineHost({
    name: 'talker',
    async launch({ spawn }) {
      const source = 'process.stdin.on("data", () => console.log("x".repeat(2 ** 26 + 1)))'
      const child = await spawn(process.execPath, ['-e', source], { onStdoutLine: () => true })
      return { session: 'main', prompt: async () => child.write('go'), idle: () => new Promise(() => {}) }
    },
  })
  const { a } = await troupe.spawn({ a: { host } })

  await expect(a.prompt('Speak')).rejects.toThrow('a sent a message of more than 64 MiB')
  await troupe.close().catch(() => {})
})
