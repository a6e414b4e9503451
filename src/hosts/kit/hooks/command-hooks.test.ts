import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { describe, expect, onTestFinished, test } from 'vitest'
import { scratchDir } from '../../../../test/support/scratch.ts'
import { RULES } from '../../codex/hook-rules.ts'
import { CommandHooks } from './command-hooks.ts'
import { writeScript } from './shell.ts'

const INPUT = { hook_event_name: 'PreToolUse', session_id: 'main' }

function setUp() {
  const [events, cleanups] = [[], []]
  const context = { emit: (event) => events.push(event), defer: (cleanup) => cleanups.unshift(cleanup) }
  const hooks = new CommandHooks(context, { dir: join(scratchDir(), "it's $here"), rules: RULES, sources: () => [] })
  onTestFinished(async () => {
    for (const cleanup of cleanups) await cleanup()
  })
  const script = writeScript(hooks.way, 'record', `troupe_record /bin/sh "$1" ''`)
  const run = (command, input = INPUT) => execa(script, [command], { input: JSON.stringify(input), reject: false })
  return { hooks, events, run, script }
}

describe.skipIf(process.platform === 'win32')('the shell recorder', () => {
  test('passes a large input and both outputs on whole, and leaves no file behind', async () => {
    const { hooks, events, run } = setUp()
    const input = { ...INPUT, text: "é'\\$".repeat(100_000) }

    const result = await run('cat >&2; echo "$0"; exit 2', input)
    await hooks.settle()

    expect(result).toMatchObject({ exitCode: 2, stdout: '/bin/sh', stderr: JSON.stringify(input) })
    expect(events).toMatchObject([{ outcome: 'blocked', input, stdout: '/bin/sh\n', stderr: JSON.stringify(input) }])
    expect(readdirSync(hooks.way.texts)).toEqual([])
  })

  test.runIf(process.platform === 'linux').for([
    ['sockets', '"$@"', 1],
    ['pipes', 'cat | "$@" 2>&1 | cat', 0],
  ])('a hook that opens /dev/stdin or /dev/stderr fares as it does with the %s of its host', async ([, line, code]) => {
    const { hooks, events, script } = setUp()
    // The first `cat` lets the writer finish before the path is opened.
    const commands = ['cat >/dev/null; cat /dev/stdin || exit 1', 'echo Hi >/dev/stderr || exit 1']

    for (const command of commands)
      await execa('sh', ['-c', line, 'sh', script, command], { input: JSON.stringify(INPUT), reject: false })
    await hooks.settle()

    expect(events.filter(({ type }) => type === 'hook')).toMatchObject([{ code }, { code }])
  })

  test('passes output on while the hook runs, and takes a kill long before the timeout for no error', async () => {
    const { hooks, events, run } = setUp()
    const running = run('echo $$; exec sleep 30')
    const { value: pid } = await running.iterable().next()

    running.kill('SIGKILL')
    await hooks.settle()
    process.kill(Number(pid))

    expect(events).toMatchObject([{ type: 'hook', outcome: 'failed', code: null }])
  })

  test("adds from the host's reports only what it has not seen itself", async () => {
    const { hooks, events, run } = setUp()
    await Promise.all([run('exit 1'), run('true')])
    await hooks.settle()
    events.length = 0
    const failed = { name: 'PreToolUse', outcome: 'failed', problem: 'was refused' }

    for (const report of [failed, failed, { name: 'PreToolUse', outcome: 'ok' }]) hooks.report(report)

    expect(events).toMatchObject([
      { type: 'error', text: 'The PreToolUse hook was refused.' },
      { type: 'hook', outcome: 'ok' },
    ])
  })
})
