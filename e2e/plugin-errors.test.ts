// A plugin that throws is named with its agent, also where its host would go on as if nothing had happened.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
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
  ['a hook', () => claudeCode({ hooks }), '', /UserPromptSubmit failed.*out of ink/],
  ['a hook', () => codex({ hooks }), '', /userPromptSubmit hook failed/],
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

const lenient = test.extend({ troupeOptions: { strict: false } })

lenient('without strict, an error that the host passes over is a warning', async ({ troupe }) => {
  const plugin = join(troupe.home, 'pen.mjs')
  writeFileSync(plugin, dshListener('agent/status'))
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const { writer } = await troupe.spawn({ writer: { host: onDsh([plugin]), script: [text('done')] } })

  await writer.prompt('Write')

  const printed = write.mock.calls.flat().join('')
  write.mockRestore()
  expect(printed).toMatch(/warning: writer \(dsh\): A plugin's listener failed.*out of ink/)
})

const ownHome = { files: { 'own/config.toml': 'features.plugins = false' }, env: { CODEX_HOME: 'own' } }
const effectPlugin = (path) => onV2([{ path, config: { colour: 'blue' } }])
const IGNORED = [
  [() => claudeCode({ hooks, settings: { hooks: {} } }), {}, /`settings.hooks` replaces the option `hooks`/],
  [() => codex({ hooks }), ownHome, /these options have no effect: hooks/],
  [effectPlugin, {}, /is an Effect plugin, to which we cannot hand a `config`/],
] as const

for (const [makeHost, options, expected] of IGNORED) {
  const { name } = makeHost('pen.mjs')
  test.runIf(isSelected(name))(`${name}: an option that would have no effect is reported`, async ({ troupe }) => {
    const plugin = join(troupe.home, 'pen.mjs')
    writeFileSync(plugin, "export default { id: 'pen', effect() {} }")

    await expect(troupe.spawn({ writer: { host: makeHost(plugin), ...options } })).rejects.toThrow(expected)
    await troupe.close().catch(() => {})
  })
}
