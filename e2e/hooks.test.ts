// Command hooks on each host that has them, as an agent and as a worker.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { gemini } from 'agent-troupe/gemini'
import { text } from 'agent-troupe/mock-llm'
import { qwen } from 'agent-troupe/qwen'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { failureOf, WITH_BOOTS } from '../test/support/orchestrators.ts'
import { isSelected } from './hosts/selection.ts'

const HOSTS = {
  'claude-code': { make: claudeCode, run: ['claude', ['-p', 'hi']], manifest: '.claude-plugin/plugin.json' },
  codex: {
    make: codex,
    run: ['codex', ['exec', '--skip-git-repo-check', 'hi']],
    manifest: '.codex-plugin/plugin.json',
  },
  gemini: {
    make: gemini,
    run: ['gemini', ['-p', 'hi']],
    manifest: 'gemini-extension.json',
    onPrompt: 'BeforeAgent',
    oneSecond: 1000,
    // Under ACP it has no SessionStart.
    unblockable: 'PreCompress',
  },
  qwen: { make: qwen, run: ['qwen', ['hi']], manifest: 'qwen-extension.json' },
}

const group = (...hooks) => [
  { hooks: hooks.map((hook) => ({ type: 'command', ...(typeof hook === 'string' ? { command: hook } : hook) })) },
]
const print = (output) => `echo '${JSON.stringify(output)}'`

function writePlugin(folder, manifest, hooks) {
  const files = { [manifest]: { name: 'pen', version: '1.0.0' }, 'hooks/hooks.json': { hooks } }
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true })
    writeFileSync(join(folder, file), JSON.stringify(content))
  }
  return folder
}

for (const [name, host] of Object.entries(HOSTS)) {
  const { make, run, manifest, onPrompt = 'UserPromptSubmit', oneSecond = 1, unblockable = 'SessionStart' } = host

  describe.runIf(isSelected(name))(name, { timeout: 120_000 }, () => {
    test.override({ troupeOptions: WITH_BOOTS })

    test.for(['an agent', 'a worker'])(
      'each run is an event and each failure an error, in %s',
      async (as, { troupe }) => {
        const good = print({ hookSpecificOutput: { hookEventName: onPrompt, additionalContext: 'House rules' } })
        const plugin = writePlugin(join(troupe.home, 'pen'), manifest, {
          [onPrompt]: group(good, 'echo out of ink >&2; exit 1'),
        })
        const hooks = {
          [unblockable]: group('no-such-program', 'echo no >&2; exit 2'),
          [onPrompt]: group(
            { command: 'sleep 30', timeout: oneSecond },
            print({ additionalContext: 'lost' }),
            'cat > input.json; echo $PPID > parent; env > env',
          ),
          SessionEnd: group('touch ended; exit 3'),
        }
        const spawnedBy = as === 'a worker' ? 'test' : undefined
        const { agent } = await troupe.spawn({
          agent: { host: make({ hooks, plugins: [plugin] }), spawnedBy, script: [text('ok')], allowErrors: true },
        })

        if (spawnedBy) await troupe.run(...run, { cwd: agent.cwd })
        else await agent.prompt('hi').then(() => agent.stop())
        const { pid } = await agent.waitFor({ type: 'process.start' })
        await agent.waitFor({ type: 'process.exit' })

        const read = (file) => readFileSync(join(agent.cwd, file), 'utf8')
        const input = JSON.parse(read('input.json'))
        expect(input.prompt).toBe('hi')
        expect(Number(read('parent'))).toBe(pid)
        expect(read('env')).not.toMatch(/SHELL_PREFIX|BASH_ENV|ZDOTDIR|HOOK_TAP|troupe_/)
        expect(JSON.stringify(agent.llm.requests[0].messages)).toContain('House rules')
        const runs = agent.events.filter((event) => event.type === 'hook' && event.name === onPrompt)
        expect(runs.map(({ outcome }) => outcome).sort()).toEqual(['failed', 'failed', 'failed', 'ok', 'ok'])
        await expect(runs).toHaveEvent({ plugin: 'pen', input, stdout: /House rules/, code: 0, session: agent.session })
        await expect(runs).toHaveEvent({ plugin: 'pen', stderr: 'out of ink\n', code: 1, outcome: 'failed' })
        // Outside ACP and its terminal UI, Qwen Code runs no SessionEnd hooks.
        const hasEnd = !(spawnedBy && name === 'qwen')
        expect(existsSync(join(agent.cwd, 'ended'))).toBe(hasEnd)
        const errors = agent.events.filter(({ type }) => type === 'error').map((event) => event.text.split('\n')[0])
        const inOption = (event, problem) =>
          expect.stringContaining(`The ${event} hook in the option \`hooks\` ${problem}`)
        expect([...new Set(errors)].sort()).toEqual(
          expect.arrayContaining([
            `The ${onPrompt} hook in ${plugin}/hooks/hooks.json exited with code 1.`,
            inOption(unblockable, 'could not be started'),
            inOption(unblockable, `exited with code 2, and ${unblockable} cannot be blocked`),
            inOption(onPrompt, 'timed out after 1'),
            inOption(onPrompt, 'gave output that'),
            ...(hasEnd ? [inOption('SessionEnd', 'exited with code 3')] : []),
          ]),
        )
        expect(new Set(errors).size, errors.join('\n')).toBe(hasEnd ? 6 : 5)
      },
    )

    test("a block is no error, and a crash at the test's end fails it", async ({ troupe }) => {
      const hooks = { [onPrompt]: group('echo Not now >&2; exit 2'), SessionEnd: group('echo too late >&2; exit 1') }

      const failure = await failureOf(troupe, async () => {
        const { agent } = await troupe.spawn({ agent: { host: make({ hooks }) } })
        await agent.prompt('hi').catch(() => {})
        await expect(agent).toHaveEvent({ type: 'hook', name: onPrompt, outcome: 'blocked', input: { prompt: 'hi' } })
      })

      expect(failure).toMatch(/^agent \(.*\): The SessionEnd hook .* exited with code 1.*Stderr: too late/s)
      expect(failure).not.toContain(`The ${onPrompt} hook`)
    })
  })
}

test.runIf(isSelected('claude-code'))(
  'Claude Code reports a hook that it starts without a shell',
  async ({ troupe }) => {
    const hooks = {
      UserPromptSubmit: group({ command: 'sh', args: ['-c', 'echo out of ink >&2; exit 1'] }, 'echo fine'),
    }
    const options = { host: claudeCode({ hooks }), script: [text('ok')], allowErrors: /out of ink/ }
    const { agent, worker } = await troupe.spawn({ agent: options, worker: { ...options, spawnedBy: 'test' } })

    await Promise.all([agent.prompt('hi'), troupe.run('claude', ['-p', 'hi'])])

    for (const each of [agent, worker]) {
      await expect(each).toHaveEvent({ type: 'error', source: 'hook', text: /out of ink/ })
      const outcomes = each.events.filter(({ type }) => type === 'hook').map(({ outcome }) => outcome)
      expect(outcomes.sort()).toEqual(['failed', 'ok'])
    }
  },
)

test.runIf(isSelected('qwen'))('Qwen Code has a hook recorded that it hands to another process', async ({ troupe }) => {
  const host = qwen({ hooks: { MessageDisplay: group('exit 1') } })
  const { agent } = await troupe.spawn({ agent: { host, script: [text('ok')], allowErrors: /MessageDisplay/ } })

  await agent.prompt('hi')

  await expect(agent).toHaveEvent({ type: 'hook', name: 'MessageDisplay', code: 1, outcome: 'failed' })
})
