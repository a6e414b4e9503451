import { execFileSync } from 'node:child_process'
import { existsSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { failureOf, host } from '../../../test/support/toy/toy.ts'
import { expect, test } from '../../vitest/index.ts'

test.runIf(existsSync('/usr/bin/tmux'))(
  "a failure shows the troupe's panes, and no linked server",
  async ({ troupe }) => {
    const other = join(scratchDir(), 'socket')
    const askOther = (...args) => execFileSync('/usr/bin/tmux', ['-f', '/dev/null', '-S', other, ...args], { env: {} })
    askOther('new-session', '-d', '-s', 'private', 'cat')
    onTestFinished(() => void askOther('kill-server'))
    const { agent } = await troupe.spawn({ agent: { host } })
    const tmux = async (...args) => (await troupe.run('tmux', args)).stdout.trim()
    await tmux('new-session', '-d', '-s', 'crew', 'echo Do you trust me; cat')
    await expect.poll(() => tmux('capture-pane', '-p'), { timeout: 10_000 }).toContain('trust me')
    const folder = dirname(await tmux('display-message', '-p', '#{socket_path}'))
    symlinkSync(other, join(folder, 'link'))
    symlinkSync(dirname(other), `${folder}-link`)

    const failure = String(await failureOf(agent.waitFor({ type: 'turn.start' }, { timeout: 1 })))

    expect(failure).toMatch(/tmux panes: +┌ crew:0\.0, 80x24\n +│Do you trust me/)
    expect(failure).not.toContain('private:')
  },
)
