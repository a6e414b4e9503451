// What the two hosts have beyond hosts.test.ts. A boot takes seconds, so each test checks many things.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { command } from 'agent-troupe'
import { gemini } from 'agent-troupe/gemini'
import { reply, text, toolCall } from 'agent-troupe/mock-llm'
import { qwen } from 'agent-troupe/qwen'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isSelected } from './hosts/selection.ts'

const hook = (command) => [{ hooks: [{ type: 'command', command }] }]
const gist = (events, session) =>
  events
    .filter((event) => event.session === session && /^(message|tool)\./.test(event.type))
    .map(({ type, text, name, args, callId, isError }) => ({ type, text, name, args, callId, isError }))

function writeExtension(dir, name, manifest) {
  mkdirSync(dir)
  writeFileSync(join(dir, `${name}-extension.json`), JSON.stringify(manifest))
  return dir
}

/** Parallel calls after a text, a call that fails, and what the extension gave the model. */
async function checkExtension(agent, host) {
  const echo = host.mcpTool('bundled', 'echo')
  const from = agent.events.at(-1)
  agent.llm.add(reply(text('Let me see.'), toolCall(echo, { text: 'ping' }), toolCall(echo, {})), text('seen'))

  expect((await agent.prompt('Look')).text).toBe('seen')

  await expect(agent).toHaveEventsInOrder(
    [
      { type: 'message.assistant', text: 'Let me see.' },
      { type: 'tool.call', name: echo, args: { text: 'ping' } },
      { type: 'tool.result', name: echo, text: 'ping', isError: false },
      { type: 'tool.result', name: echo, text: /text is missing/, isError: true },
    ],
    { after: from },
  )
  const { system, messages } = agent.llm.requests.at(-1)
  expect(JSON.stringify([system, messages])).toContain('Keep every note short.')
  expect(gist(await agent.sessionLog(), agent.session)).toEqual(gist(agent.events, agent.session))
}

describe.runIf(isSelected('gemini'))('gemini', () => {
  test('an extension, a hook, and the request that picks a model', async ({ troupe }) => {
    // #region gemini
    const host = gemini({
      plugins: ['../fixtures/notes-extension'],
      hooks: { BeforeAgent: [{ hooks: [{ type: 'command', command: 'cat > prompt.json' }] }] },
      settings: { model: { name: 'auto' } },
    })
    const script = [toolCall(host.mcpTool('bundled', 'save'), { text: 'milk' }), text('done')]
    const { agent } = await troupe.spawn({ agent: { host, script, permissions: 'allow' } })

    await agent.prompt('Note it down')

    await expect(agent).toHaveEvent({ type: 'tool.result', text: 'saved milk' })
    // #endregion
    expect(JSON.parse(readFileSync(join(agent.cwd, 'prompt.json'), 'utf8')).prompt).toBe('Note it down')
    expect(agent.llm.requests.map(({ side }) => side)).toEqual(['routing', undefined, undefined])
    await checkExtension(agent, host)
    expect((await agent.prompt('/about')).text).toMatch(/Version/)
  })

  test('a launch leaves alone the session of another, in which nothing has been said yet', async ({ troupe }) => {
    const host = gemini({ plugins: ['../fixtures/notes-extension'] })
    const { agent } = await troupe.spawn({ agent: { host, script: [text('one'), text('two')], prebootRestarts: 1 } })
    // A launch starts the extension's server when it has booted, and again for its session.
    await expect.poll(() => troupe.strays(), { timeout: 30_000 }).toHaveLength(3)
    await agent.prompt('First')

    await agent.restart()
    await agent.prompt('Second')

    expect(agent.llm.requests.at(-1).messages.map(({ text }) => text)).toContain('one')
  })

  test("with mode: 'print', a command, a tool hook and an MCP server work in one session", async ({ troupe }) => {
    const host = gemini({
      mode: 'print',
      args: ['--yolo'],
      hooks: {
        BeforeTool: [{ matcher: 'run_shell_command', ...hook('echo No shell >&2; exit 2')[0] }],
        SessionEnd: [{ matcher: 'clear', ...hook('true')[0] }],
      },
      mcpServers: {
        notes: { command: 'node', args: [new URL('../fixtures/notes-plugin/server.mjs', import.meta.url)] },
      },
    })
    const files = { '.gemini/commands/review.toml': 'prompt = "Check the error paths of {{args}}"' }
    const shell = toolCall('run_shell_command', { command: 'touch made' })
    const script = [shell, toolCall('mcp_notes_echo', { text: 'ping' }), text('reviewed'), text('again')]
    const { agent } = await troupe.spawn({ agent: { host, script, files } })

    expect((await agent.invoke('review', 'a.ts', { timeout: 30_000 })).text).toBe('reviewed')
    await agent.prompt('Once more', { timeout: 30_000 })

    await expect(agent).toHaveInContext('Check the error paths of a.ts', { times: 1 })
    await expect(agent).toHaveEventsInOrder([
      { type: 'hook', name: 'BeforeTool', outcome: 'blocked', session: agent.session },
      { type: 'tool.result', name: 'run_shell_command', text: /No shell/ },
      { type: 'tool.result', name: 'mcp_notes_echo', text: 'ping' },
    ])
    await expect(agent).toHaveEventCount({ type: 'tool.call' }, 2)
    await expect(await agent.sessionLog()).toHaveEvent({ type: 'message.user', text: 'Once more' })
    await expect(agent.clear()).rejects.toThrow('would skip a SessionEnd hook')
  }, 90_000)

  test('a hook that would never run is reported', async ({ troupe }) => {
    const host = gemini({ hooks: { BeforeTool: hook('exit 2') } })

    await expect(troupe.spawn({ agent: { host } })).rejects.toThrow('Gemini CLI runs no hooks for BeforeTool')
    await troupe.close().catch(() => {})
  })
})

describe.runIf(isSelected('qwen'))('qwen', () => {
  test('an extension, hooks, a subagent and a compaction', async ({ troupe }) => {
    const host = qwen({
      plugins: ['../fixtures/notes-extension'],
      hooks: { Stop: [{ hooks: [{ type: 'command', command: 'cat > stop.json; echo Stopped' }] }] },
    })
    const script = [toolCall(host.mcpTool('bundled', 'save'), { text: 'milk' }), text('done')]
    const { agent } = await troupe.spawn({ agent: { host, script, permissions: 'allow' } })

    await agent.prompt('Note it down')

    await expect(agent).toHaveEvent({ type: 'tool.result', text: 'saved milk' })
    expect(JSON.parse(readFileSync(join(agent.cwd, 'stop.json'), 'utf8')).session_id).toBe(agent.session)
    expect(agent.llm.requests[0].session).toBe(agent.session)

    const task = {
      description: 'Help',
      prompt: 'Child: look',
      subagent_type: 'general-purpose',
      run_in_background: false,
    }
    agent.llm.add(toolCall('agent', task), toolCall('glob', { pattern: '*.json' }), text('found'), text('thanks'))
    expect((await agent.prompt('Hand it over')).text).toBe('thanks')
    const { callId } = await agent.waitFor({ type: 'tool.call', name: 'agent' })
    await expect(agent).toHaveEventsInOrder([
      { type: 'message.user', text: 'Child: look', session: callId },
      { type: 'tool.result', name: 'glob', text: /stop\.json/, session: callId },
      { type: 'turn.end', status: 'completed', session: callId },
      { type: 'tool.result', name: 'agent', text: 'found', session: agent.session },
    ])
    await checkExtension(agent, host)

    await agent.prompt('/compress')
    expect(agent.llm.requests.at(-1).side).toBe('compaction')
  })
})

for (const [name, create, homeVariable] of [
  ['gemini', gemini, 'GEMINI_CLI_HOME'],
  ['qwen', qwen, 'QWEN_HOME'],
] as const) {
  describe.runIf(isSelected(name))(name, () => {
    test.for([
      ['is invalid', { name: 'no spaces' }, /did not load the extension in .*broken/],
      [
        'has a dead server',
        { name: 'broken', version: '1.0.0', mcpServers: { gone: { command: 'node', args: ['gone.js'] } } },
        /The MCP server gone exited with code 1.*Cannot find module/s,
      ],
    ])('an extension that %s fails the spawn', async ([, manifest, error], { troupe }) => {
      const host = create({ plugins: [writeExtension(join(troupe.home, 'broken'), name, manifest)] })

      await expect(troupe.spawn({ agent: { host } })).rejects.toThrow(error)
    })

    test('a worker gets what its caller has installed', { timeout: 90_000 }, async ({ troupe }) => {
      const config = join(troupe.home, `.${name}`)
      const extension = join(config, 'extensions/notes')
      cpSync(new URL('../fixtures/notes-extension', import.meta.url), extension, { recursive: true })
      writeFileSync(
        join(extension, `${name}-extension.json`),
        '{"name":"notes","version":"1.0.0","contextFileName":"NOTES.md"}',
      )
      writeFileSync(join(config, `${name.toUpperCase()}.md`), 'Rule of the caller')
      const { boss, worker } = await troupe.spawn({
        boss: { host: command({ command: 'sh' }) },
        worker: { host: create(), spawnedBy: 'boss', script: [text('done')] },
      })

      await boss.write(`${name} -p Hello </dev/null`)

      const { request } = await worker.waitFor({ type: 'llm.request' }, { timeout: 60_000 })
      expect(JSON.stringify(request)).toContain('Keep every note short.')
      expect(JSON.stringify(request)).toContain('Rule of the caller')
    })

    test('the folder whose settings turn telemetry off cannot be moved', async ({ troupe }) => {
      await expect(troupe.spawn({ agent: { host: create(), env: { [homeVariable]: 'mine' } } })).rejects.toThrow(
        `${homeVariable} cannot be set through \`env\``,
      )
    })
  })
}
