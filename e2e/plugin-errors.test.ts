// A plugin that throws is named with its agent, also where its host would go on as if nothing had happened.
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { command } from 'agent-troupe'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { dsh } from 'agent-troupe/dsh'
import { text } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { vi } from 'vitest'
import { isSelected } from './hosts/selection.ts'

const THROW = "() => { throw new Error('out of ink') }"
const onDsh = (plugins) => dsh({ profile: 'minimal', plugins })
const onV1 = (plugins) => opencode({ version: 1, plugins })
const onV2 = (plugins) => opencode({ version: 2, plugins })
const onPi = (plugins) => pi({ plugins })
const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'echo out of ink >&2; exit 1' }] }] }

const dshListener = (event) => `export function apply(ctx) { ctx.on('${event}', ${THROW}) }`
const v1Hook = (name) => `export default { id: 'pen', server: async () => ({ '${name}': ${THROW} }) }`
const WITH_STACK = /out of ink.*at .*pen\.mjs:1/s

const CASES = [
  ['a listener, as the session opens', onDsh, dshListener('agent/created'), WITH_STACK],
  ['a listener, in a turn', onDsh, dshListener('agent/status'), /"agent\/status" listener threw: Error: out of ink/],
  ['a handler, at the start', onPi, `export default (pi) => pi.on('session_start', ${THROW})`, WITH_STACK],
  ['a handler, in a turn', onPi, `export default (pi) => pi.on('context', ${THROW})`, WITH_STACK],
  ['server()', onV1, `export default { id: 'pen', server: ${THROW} }`, WITH_STACK],
  ['the event hook', onV1, v1Hook('event'), WITH_STACK],
  ['the chat.message hook', onV1, v1Hook('chat.message'), WITH_STACK],
  ['setup()', onV2, `export default { id: 'pen', setup: ${THROW} }`, WITH_STACK],
  [
    'the prompt hook',
    onV2,
    `export default { id: 'pen', async setup(ctx) { await ctx.session.hook('prompt', ${THROW}) } }`,
    WITH_STACK,
  ],
  ['a hook', () => claudeCode({ hooks }), '', /UserPromptSubmit hook .*out of ink/s],
  ['a hook', () => codex({ hooks }), '', /UserPromptSubmit hook .*out of ink/s],
] as const

for (const [where, makeHost, source, expected] of CASES) {
  const { name } = makeHost([])
  test.runIf(isSelected(name))(`${name}: an error in ${where}`, async ({ troupe }) => {
    const plugin = join(troupe.home, 'pen.mjs')
    writeFileSync(plugin, source)
    const run = async () => {
      const { writer } = await troupe.spawn({
        writer: { host: makeHost([plugin]), script: [text('done')], allowUnusedSteps: true },
      })
      await writer.prompt('Write')
      await writer.idle()
    }

    const error = await run().catch((reason) => reason)
    await troupe.close().catch(() => {})

    expect(error?.message).toMatch(/^writer\b/)
    expect(error.stack).toMatch(expected)
  })
}

const faulty = (name) => [new URL(`../fixtures/faulty-plugins/${name}.js`, import.meta.url)]
const onClaude = claudeCode({ plugins: ['../fixtures/faulty-plugins/claude-code'] })
const ON_DSH = ['a child plugin', 'a late child plugin', 'a listener', 'an async listener', 'a promise', 'the clean-up']
const ON_PI = ['the start', 'a listener', 'a handler', 'the clean-up']
const ON_V1 = ['the start', 'a listener', 'a timer', 'a promise']
const ON_V2 = ['a transform', 'a timer', 'a promise', 'the clean-up']

const ON_CLAUDE = ['a hook', 'a timer', 'a promise', 'the clean-up']

const EVERY_PLACE = [
  [onDsh(faulty('dsh')), ON_DSH],
  [onPi(faulty('pi')), ON_PI],
  [onPi(faulty('pi')), ON_PI, 'pi -p Write'],
  // v1's server disposes no plugin when it is stopped.
  [onV1(faulty('opencode')), ON_V1],
  [onV1(faulty('opencode')), [...ON_V1, 'the clean-up'], 'opencode run Write'],
  [onClaude, ON_CLAUDE],
  [onClaude, ON_CLAUDE, 'claude -p Write'],
  [onV2(faulty('opencode')), ON_V2],
  [onV2(faulty('opencode')), ON_V2, 'opencode run Write'],
] as const

async function runWorker(troupe, worker, line) {
  const { boss, writer } = await troupe.spawn({
    boss: { host: command({ command: 'sh' }) },
    writer: { ...worker, spawnedBy: 'boss' },
  })
  await boss.write(`${line} </dev/null`)
  await writer.waitFor({ type: 'process.exit' }, { timeout: 60_000 })
  return writer
}

async function runAgent(troupe, agent) {
  const { writer } = await troupe.spawn({ writer: agent })
  await writer.prompt('Write')
  await writer.stop()
  return writer
}

for (const [host, places, line] of EVERY_PLACE) {
  const title = `${host.name}, as ${line ? 'a worker' : 'an agent'}: each error that it goes on from is an event`
  test.runIf(isSelected(host.name))(title, { timeout: 90_000 }, async ({ troupe }) => {
    const options = { host, script: [text('done')], allowErrors: /out of ink/ }

    const { events } = await (line ? runWorker(troupe, options, line) : runAgent(troupe, options))

    // Claude Code gives no stack.
    const place = host === onClaude ? /ink in (.+)$/ : /ink in (.+)\n\s+at .*faulty-plugins/
    const errors = events.filter(({ type }) => type === 'error')
    const found = errors.map(({ source, text }) => [source, place.exec(text)?.[1]])
    expect(new Set(found.map(String))).toEqual(new Set(places.map((each) => `plugin,${each}`)))
  })
}

test.runIf(isSelected('opencode-v2'))(
  'an Effect plugin gets its config, and its errors are events',
  async ({ troupe }) => {
    const [path] = faulty('opencode-effect')
    const host = onV2(['../fixtures/opencode-plugins/tools.js', { path, config: { by: 'Ada' } }])
    const { writer } = await troupe.spawn({ writer: { host, script: [text('done')], allowErrors: /out of ink/ } })

    expect(await writer.callTool('echo', { text: 'Hi' })).toMatchObject({ text: 'Hi, Ada' })
    await writer.prompt('Write').catch(() => {})
    await writer.stop()

    expect(writer.events).toContainEqual(
      expect.objectContaining({ type: 'hook', plugin: 'pen', name: 'session.context' }),
    )
    expect(writer.events.filter(({ type }) => type === 'error').map(({ text }) => text)).toEqual([
      expect.stringMatching(/session.http.response hook.*ink in a hook\n\s+at .*faulty-plugins/s),
      expect.stringContaining('ink in the clean-up'),
    ])
  },
)

test.runIf(isSelected('pi'))(
  'an extension that crashes a worker after its last answer fails the test',
  async ({ troupe }) => {
    const plugin = join(troupe.home, 'pen.mjs')
    writeFileSync(plugin, `export default (pi) => pi.on('agent_end', () => new Promise(() => setImmediate(${THROW})))`)

    await runWorker(troupe, { host: onPi([plugin]), script: [text('done')] }, 'pi -p Write').catch(() => {})

    await expect(troupe.close()).rejects.toThrow(WITH_STACK)
  },
)

test.runIf(isSelected('claude-code'))('a hooks module that does not load fails the test', async ({ troupe }) => {
  const plugin = join(troupe.home, 'pen')
  cpSync(new URL('../fixtures/faulty-plugins/claude-code', import.meta.url), plugin, { recursive: true })
  writeFileSync(join(plugin, 'hooks/module.js'), 'export function register( {')

  await troupe.spawn({ writer: { host: claudeCode({ plugins: [plugin] }) } }).catch(() => {})

  await expect(troupe.close()).rejects.toThrow(/module\.js does not parse/)
})

test.runIf(isSelected('dsh')).for([
  [[{ id: 'llm-rety', disabled: true }], /'llm-rety', which dsh does not have.*llm-retry/s],
  [
    [{ id: 'late', disabled: true }, { insert: [{ id: 'late', name: 'none', disabled: true }] }],
    /before it inserts it/,
  ],
])('an overlay row that dsh would skip is refused: %j', async ([overlay, message], { troupe }) => {
  await expect(troupe.spawn({ writer: { host: dsh({ profile: 'minimal', overlay }) } })).rejects.toThrow(message)
})

const lenient = test.extend({ troupeOptions: { strict: false } })

lenient('without strict, an error that the host passes over is a warning', async ({ troupe }) => {
  const plugin = join(troupe.home, 'pen.mjs')
  writeFileSync(plugin, dshListener('agent/status'))
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const { writer } = await troupe.spawn({ writer: { host: onDsh([plugin]), script: [text('done')] } })

  await writer.prompt('Write')

  const printed = write.mock.calls.flat().join('')
  write.mockRestore()
  expect(printed).toMatch(/warning: writer \(dsh\): A plugin's callback failed.*out of ink/)
})

const ownHome = { files: { 'own/config.toml': 'features.plugins = false' }, env: { CODEX_HOME: 'own' } }
const IGNORED = [
  [() => claudeCode({ hooks, settings: { hooks: {} } }), {}, /`settings.hooks` replaces the option `hooks`/],
  [() => codex({ hooks }), ownHome, /these options have no effect: hooks/],
] as const

for (const [makeHost, options, expected] of IGNORED) {
  const { name } = makeHost()
  test.runIf(isSelected(name))(`${name}: an option that would have no effect is reported`, async ({ troupe }) => {
    await expect(troupe.spawn({ writer: { host: makeHost(), ...options } })).rejects.toThrow(expected)
    await troupe.close().catch(() => {})
  })
}
