import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { execa } from 'execa'
import { install } from '../../src/hosts/install/install.ts'
import { findHosts, HOST_NAMES } from '../../src/hosts/list.ts'
import { buildEnv, proxyEnv } from '../../src/sandbox/env.ts'
import { checkParts, checkRounds, offerHelp, reportMisses } from '../help.mjs'
import { mapValues, median, rotated, round } from '../statistics.mjs'

offerHelp(`Usage: pnpm bench:mcp [--rounds n] [--only start|scale] [host ...]

start  What one stdio server adds to a one-turn test on each host, in starts of that server. A start lasts from the
       spawn of the server, with an agent's variables, until it has answered initialize. The target is at most 2.5.
scale  On pi: the CPU time of the test's process for 500 parallel calls against 50, and for 10,000 log messages against
       1,000. The target is at most 15 for each.

Each figure is a median of the rounds, after one that warms the caches. Run it on a machine that is otherwise idle.`)

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '9' }, only: { type: 'string' } },
  allowPositionals: true,
})
checkRounds(values.rounds)
const parts = checkParts(values.only, ['start', 'scale'])
await import('../build.mjs')

// These import the build.
const { createTroupe } = await import('agent-troupe')
const { reply, text, toolCall } = await import('agent-troupe/mock-llm')

const server = fileURLToPath(new URL('../../fixtures/mcp/server.mjs', import.meta.url))
const mcpServers = { notes: { command: 'node', args: [server] } }

// What the tests of a file share, such as the warden, lives for as long as one troupe is open.
const holder = await createTroupe()
if (parts.includes('start')) {
  const rows = {}
  for (const name of positionals.length > 0 ? positionals : HOST_NAMES)
    rows[name] = await measureStart(await factoryOf(name))
  reportMisses(rows, ({ starts }) => starts > 2.5)
}
if (parts.includes('scale')) {
  const pi = await factoryOf('pi')
  const calls = (host, count) =>
    Array.from({ length: count }, (_, at) => toolCall(host.mcpTool('notes', 'count'), { words: [`${at}`] }))
  const logs = (host, count) => [toolCall(host.mcpTool('notes', 'log'), { words: [`${count}`] })]
  reportMisses(
    { '50 calls': await measureScale(pi, calls, 50), '1,000 messages': await measureScale(pi, logs, 1000) },
    ({ ratio }) => ratio > 15,
  )
}
await holder.close()

async function factoryOf(name) {
  await install(findHosts([name])[0].program, (line) => line.includes('already installed') || console.error(line))
  const [, entry, version] = /^(.*?)(?:-v(\d))?$/.exec(name)
  const create = (await import(`agent-troupe/${entry}`))[entry.replace('-c', 'C')]
  return (options) => create({ ...options, ...(version && { version: Number(version) }) })
}

async function measureStart(create) {
  const test = (options) => () => timed(() => withAgent(create(options), [text('done')], (agent) => agent.prompt('Go')))
  const ms = await sample({ without: test({}), with: test({ mcpServers }), start: startServer })
  const added = median(ms.with.map((each, at) => each - ms.without[at]))
  return {
    ...mapValues(ms, (list) => round(median(list), 0)),
    added: round(added, 0),
    starts: round(added / median(ms.start), 1),
  }
}

async function startServer() {
  const env = buildEnv(import.meta.dirname, 'bench', proxyEnv('http://127.0.0.1:1'))
  const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params: {} })}\n`
  const started = performance.now()
  const child = execa(process.execPath, [server], { env, extendEnv: false, input })
  await once(child.stdout, 'data')
  const ms = performance.now() - started
  await child
  return ms
}

async function measureScale(create, makeCalls, count) {
  const host = create({ mcpServers })
  const turn = (size) => () =>
    withAgent(host, [reply(...makeCalls(host, size)), text('done')], async (agent) => {
      const before = process.cpuUsage()
      const { events } = await agent.prompt('Go', { timeout: 120_000 })
      const { user, system } = process.cpuUsage(before)
      if (events.some(({ type, mcp }) => type === 'tool.result' && !mcp)) throw new Error('A result has no answer.')
      return (user + system) / 1000
    })
  const [small, large] = Object.values(await sample({ small: turn(count), large: turn(10 * count) })).map(median)
  return { 'CPU ms': round(small, 0), 'ten times as many': round(large, 0), ratio: round(large / small, 1) }
}

async function withAgent(host, script, work) {
  const troupe = await createTroupe()
  try {
    return await work((await troupe.spawn({ agent: { host, script, allowInvalidTools: true } })).agent)
  } finally {
    await troupe.close()
  }
}

async function timed(work) {
  const started = performance.now()
  await work()
  return performance.now() - started
}

async function sample(cases) {
  const samples = mapValues(cases, () => [])
  for (let at = 0; at <= Number(values.rounds); at++) {
    for (const [name, run] of rotated(Object.entries(cases), at)) {
      const value = await run()
      if (at > 0) samples[name].push(value)
    }
  }
  return samples
}
