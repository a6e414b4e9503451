// Each source of errors on each host, as an agent and as a worker. A cell fails the test that provokes it, or else the
// adapter says why it cannot occur. A boot takes seconds, so one run provokes all the errors of its row.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { command, createTroupe, inHome } from 'agent-troupe'
import { acp } from 'agent-troupe/acp'
import { gate, text } from 'agent-troupe/mock-llm'
import { describe, expect, test, vi } from 'vitest'
import { isQuick } from './hosts/selection.ts'
import { mcpHosts } from './mcp/hosts.ts'

const SOURCES = ['plugin', 'hook', 'mcp', 'helper']
const WAIT = { timeout: 60_000, interval: 20 }

const fixture = (path) => new URL(`../fixtures/${path}`, import.meta.url)
const own = (name) => fixture(`error-sources/${name}.js`)
const failing = [{ hooks: [{ type: 'command', command: 'echo the hook is out of ink >&2; exit 1' }] }]

const program = fileURLToPath(own('agent'))
const ANY_PROGRAM = Object.entries({ acp, command }).map(([name, create]) => [
  name,
  (options) => create({ command: program, ...options }),
])

/** `startsBroker`: the plugin starts the helper, or else the agent itself. Otherwise the MCP server does. */
const HOSTS = {
  dsh: { plugin: own('dsh'), startsBroker: true },
  pi: { plugin: own('pi'), startsBroker: true, line: 'pi -p Write' },
  'opencode-v1': { plugin: own('opencode'), startsBroker: true, line: 'opencode run Write' },
  'opencode-v2': { plugin: own('opencode'), startsBroker: true, line: 'opencode run Write' },
  codex: { hookEvent: 'UserPromptSubmit', line: 'codex exec --skip-git-repo-check Write' },
  'claude-code': {
    plugin: fixture('faulty-plugins/claude-code'),
    hookEvent: 'UserPromptSubmit',
    line: 'claude -p Write',
  },
  gemini: { hookEvent: 'BeforeAgent', line: 'gemini -p Write' },
  qwen: { hookEvent: 'UserPromptSubmit', line: 'qwen Write' },
  acp: { startsBroker: true, line: 'agent.js Write' },
  command: { startsBroker: true },
}

/** The host's options that provoke an error of that source. */
function optionsFor(source, { plugin, hookEvent, startsBroker }) {
  if (source === 'plugin' || (source === 'helper' && startsBroker)) return plugin ? { plugins: [plugin] } : {}
  if (source === 'hook') return { hooks: { [hookEvent]: failing } }
  const args = [own('server'), inHome(), ...(startsBroker ? [] : ['broker'])]
  return { mcpServers: { notes: { command: 'node', args } } }
}

function whyNever(create, row, source, role) {
  const reason = create({}).neverErrors?.[source]
  return reason ?? (role === 'a worker' ? create(optionsFor(source, row)).unsupported?.spawnedBy : undefined)
}

/** Resolves with the errors that the troupe has held against the test, and with the test's failure. */
async function provoke(host, line, sources) {
  const held = []
  const allowErrors = (event) => void held.push(event)
  const agent = { host, script: [gate(text('never'))], allowErrors }
  const troupe = await createTroupe({ timeout: WAIT.timeout })
  const seen = (source) => vi.waitUntil(() => held.some((error) => error.source === source), WAIT)
  try {
    troupe.helper('broker', /error-sources.broker\.js$/)
    const { boss, writer } = await troupe.spawn(
      line
        ? { boss: { host: command({ command: 'sh' }) }, writer: { ...agent, spawnedBy: 'boss' } }
        : { writer: agent },
    )
    // The first error ends every wait of the troupe, so the rest only looks.
    void (line ? boss.write(`${line} </dev/null`) : writer.prompt('Write')).catch(() => {})
    await vi.waitUntil(() => writer.events.some(({ type }) => type === 'llm.request'), WAIT)
    writeFileSync(join(troupe.home, 'start-broker'), '')
    await seen('helper')
    writeFileSync(join(troupe.home, 'break-server'), '')
    await Promise.all(sources.map(seen))
  } catch (error) {
    // Each cell says what it lacks.
    console.error(error)
  }
  return { held, failure: await troupe.close().catch((error) => error) }
}

for (const [name, create] of [...mcpHosts, ...ANY_PROGRAM]) {
  const row = HOSTS[name]
  describe.skipIf(isQuick).for(['an agent', 'a worker'])(`${name} as %s`, { timeout: 150_000 }, (role) => {
    const sources = SOURCES.filter((source) => !whyNever(create, row, source, role))
    let run: ReturnType<typeof provoke> | undefined

    for (const source of SOURCES.filter((each) => !sources.includes(each)))
      test.skip(`no ${source} error can occur: ${whyNever(create, row, source, role)}`)

    for (const source of sources) {
      test(`an error of the source '${source}' fails the test`, async () => {
        const options = Object.assign({}, ...sources.map((each) => optionsFor(each, row)))
        run ??= provoke(create(options), role === 'a worker' && row.line, sources)

        const { held, failure } = await run

        expect(held).toContainEqual(expect.objectContaining({ source, text: expect.stringContaining('out of ink') }))
        expect(failure?.message).toMatch(/out of ink.*allowErrors/s)
      })
    }
  })
}
