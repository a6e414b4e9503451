import { codex } from 'agent-troupe/codex'
import { gate, text, toolCall, when } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { execa } from 'execa'
import { describe } from 'vitest'
import { root } from '../test/support/nested-run.ts'
import { isSelected } from './hosts/selection.ts'

const NO_NAMESPACES = ['--unshare-user', '--disable-userns', '--die-with-parent', '--dev-bind', '/', '/']

const gist = (events) =>
  events
    .filter(({ type }) => /^(turn|message|tool)\./.test(type))
    .map((event) => event.name ?? event.text ?? event.type)

describe.runIf(isSelected('codex'))('codex', () => {
  test('a subagent has session events of its own, also when it is resumed after a restart', async ({ troupe }) => {
    const busy = gate(toolCall('exec_command', { cmd: 'echo hi' }))
    const script = [
      when({ text: /Count/ }, busy, text('three')),
      toolCall('multi_agent_v1__spawn_agent', { message: 'Count', fork_context: true }),
      text('delegated'),
    ]
    const { agent } = await troupe.spawn({ agent: { host: codex(), script } })

    expect((await agent.prompt('Delegate')).text).toBe('delegated')
    const counted = expect(agent).toHaveEventCount({ type: 'message.assistant', text: 'three' }, 1)
    const { session } = await busy.arrived
    busy.release()
    await counted

    const own = () => gist(agent.events.filter((event) => event.session === session))
    const first = ['turn.start', 'Count', 'exec_command', 'exec_command', 'three', 'turn.end']
    expect(session).not.toBe(agent.session)
    expect(own()).toEqual(first)

    await agent.restart()
    agent.llm.add(
      when({ session }, text('four')),
      toolCall('multi_agent_v1__resume_agent', { id: session }),
      toolCall('multi_agent_v1__send_input', { target: session, message: 'Once more' }),
      text('asked'),
    )
    await agent.prompt('Ask again')

    await expect(agent).toHaveEventCount({ type: 'turn.end', session }, 2)
    expect(own()).toEqual([...first, 'turn.start', 'Once more', 'four', 'turn.end'])
    expect(gist(await agent.sessionLog(session))).toEqual(own())
  })

  test('with user namespaces off, the sandbox still holds, and with confine: false its loss is reported', async ({
    skip,
  }) => {
    const probe = await execa('bwrap', [...NO_NAMESPACES, 'true'], { reject: false })
    // If bubblewrap runs and is refused, they are off already.
    skip(probe.code === 'ENOENT', 'bubblewrap is not installed')
    const [program, ...args] = [...(probe.failed ? [] : ['bwrap', ...NO_NAMESPACES]), process.execPath]

    const { stdout, stderr } = await execa(program, [...args, 'fixtures/isolation/codex-shell.js'], { cwd: root })

    const { confined, unconfined } = JSON.parse(stdout)
    expect(confined).toEqual({ agent: ['ordinary'], readOnly: [], worker: ['ordinary'], warnings: [] })
    expect(unconfined.agent).toEqual(['ordinary', 'repository', 'network'])
    expect(unconfined.warnings).toEqual([
      expect.stringMatching(/^readOnly .*needs user namespaces.*config\.sandbox_mode.*sysctl/),
      expect.stringMatching(/^worker .*needs user namespaces.*shell commands fail.*sysctl/),
    ])
    expect(stderr).toContain('Its shell commands run without it')
  })
})
