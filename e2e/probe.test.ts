import { existsSync } from 'node:fs'
import { text } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { printed, startCli } from '../test/support/cli.ts'
import { cacheDir } from '../test/support/host-cache.ts'
import { scratchDir } from '../test/support/scratch.ts'
import { isSelected } from './hosts/selection.ts'

const probe = (...args) => startCli(scratchDir(), ['probe', ...args], { TROUPE_CACHE_DIR: cacheDir() })

for (const [version, turnEnd] of [
  [1, 'session.idle'],
  [2, 'session.execution.succeeded'],
]) {
  describe.runIf(isSelected(`opencode-v${version}`))(
    `troupe probe on opencode-v${version}`,
    { timeout: 90_000 },
    () => {
      test('--self-test sees server.connected and leaves nothing', async () => {
        const { exitCode, stdout, stderr } = await probe('--self-test', String(version))

        expect([exitCode, stderr]).toEqual([0, ''])
        expect(stdout).toMatch(new RegExp(`Watching opencode v${version} .*\nSaw server.connected`))
        const [, pid, home] = /as process (\d+) in (.+)/.exec(stdout)
        expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH')
        expect(existsSync(home)).toBe(false)
      })

      test("--attach sees an agent's turn in its directory and globally, but not in another", async ({ troupe }) => {
        const { agent } = await troupe.spawn({ agent: { host: opencode({ version }), script: [text('hello')] } })
        const { url, password } = await agent.api.server()
        const watch = (...scope) => probe('--attach', url, '--password', password, '--event', turnEnd, ...scope)
        const watchers = [watch('--directory', agent.cwd), watch('--global'), watch('--directory', troupe.home)]
        await Promise.all(watchers.map((watcher) => printed(watcher, 'Watching')))
        const [here, everywhere, elsewhere] = watchers

        await agent.prompt('Say hello')

        for (const { exitCode, stdout } of await Promise.all([here, everywhere])) {
          expect([exitCode, stdout]).toEqual([0, expect.stringMatching(`Saw ${turnEnd}: .*${agent.session}`)])
        }
        expect(await probe('--attach', url, '--password', 'wrong')).toMatchObject({
          exitCode: 1,
          stderr: expect.stringContaining('refused the password'),
        })
        await agent.kill()
        expect(await elsewhere).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('closed the stream') })
      })
    },
  )
}
