import { fork } from 'node:child_process'
import { once } from 'node:events'
import { Agent, request } from 'node:http'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'
import { offerHelp } from '../help.mjs'
import { median, rotated, round } from '../statistics.mjs'
import { REPLY, servers } from './servers.mjs'
import { conversation, workloads } from './workloads.mjs'

offerHelp(`Usage: pnpm bench:mock [--json]

Compares the mock LLM with @copilotkit/aimock, @deepseek-ai/dsh-llm-mock-server and a bare node:http server that has a
fixed reply. Each runs in a process of its own, and every streamed reply is checked.

Start   The time to import and start a server, over 11 rounds.
CPU     For a 0.1 KB request (5 rounds of 2,000), for a 200 KB conversation, and for 200 KB of which nothing repeats
        (5 rounds of 240 each).
Memory  What the mock retains of a conversation that each request repeats whole. The command fails if that is 4 MB or
        more after 1,000 turns.`)

const START_ROUNDS = 11
const CPU_ROUNDS = 5
const REQUESTS = { small: 2000, large: 240, unique: 240 }
const names = Object.keys(servers)
const agent = new Agent({ keepAlive: true })

await import('../build.mjs')
await installPeers()

const result = {
  startMs: await inRounds(START_ROUNDS, (name) => withServer(name, ({ startMs }) => startMs)),
  cpuUs: {},
}
for (const workload of Object.keys(workloads))
  result.cpuUs[workload] = await inRounds(CPU_ROUNDS, (name) => cpuPerRequest(name, workload))
result.retainedMb = await withServer('troupe', retainedMemory)
const withReminders = await withServer('troupe', (server) => retainedMemory(server, true))
agent.destroy()
report(result)
console.log(
  `memory after 1,000 turns that each end in a reminder: ${withReminders[1000]} MB (target for both: below 4)`,
)
// One array of shared messages for each request would already take 8 MB.
if (Math.max(result.retainedMb[1000], withReminders[1000]) >= 4) process.exitCode = 1

async function installPeers() {
  const pnpm = process.env.npm_execpath
  if (!pnpm) throw new Error('Run this as: pnpm bench:mock')
  const [command, ...args] = /\.[cm]?js$/.test(pnpm) ? [process.execPath, pnpm] : [pnpm]
  await execa(command, [...args, 'install', '--frozen-lockfile', '--ignore-scripts'], {
    cwd: new URL('./peers', import.meta.url),
  })
}

async function inRounds(rounds, measure) {
  const samples = Object.fromEntries(names.map((name) => [name, []]))
  for (let n = 0; n < rounds; n++) for (const name of rotated(names, n)) samples[name].push(await measure(name))
  return Object.fromEntries(names.map((name) => [name, round(median(samples[name]), 1)]))
}

async function withServer(name, use) {
  const child = fork(fileURLToPath(new URL('./server-process.mjs', import.meta.url)), [name], {
    execArgv: ['--expose-gc'],
  })
  const exited = once(child, 'exit')
  const answer = async () =>
    (await Promise.race([once(child, 'message'), exited.then(() => [])]))[0] ??
    Promise.reject(new Error(`${name} exited`))
  try {
    const ask = (question) => child.send(question) && answer()
    return await use({ ...(await answer()), ask })
  } finally {
    child.kill()
    await exited
  }
}

function cpuPerRequest(name, workload) {
  const count = REQUESTS[workload]
  return withServer(name, async ({ url, ask }) => {
    for (let n = 0; n < count / 3; n++) await post(url, workloads[workload](count + n))
    const before = await ask('cpu')
    for (let n = 0; n < count; n++) await post(url, workloads[workload](n))
    return ((await ask('cpu')).cpuUs - before.cpuUs) / count
  })
}

async function retainedMemory({ url, ask }, hasReminder = false) {
  const next = conversation({ hasReminder })
  const retained = {}
  const start = await ask('memory')
  for (let turn = 1; turn <= 1000; turn++) {
    await post(url, next(turn))
    if (turn % 500 === 0) retained[turn] = round(((await ask('memory')).bytes - start.bytes) / 1e6)
  }
  return retained
}

// A contender that answered wrongly must not count as fast.
async function post(url, body) {
  const headers = { 'content-type': 'application/json', authorization: 'Bearer bench' }
  const [response] = await once(
    request(`${url}/v1/chat/completions`, { method: 'POST', agent, headers }).end(body),
    'response',
  )
  const stream = Buffer.concat(await response.toArray()).toString()
  const said = [...stream.matchAll(/^data: (\{.*)$/gm)]
    .map(([, json]) => JSON.parse(json).choices[0]?.delta.content ?? '')
    .join('')
  if (said !== REPLY) throw new Error(`${url} answered ${response.statusCode}: ${stream.slice(0, 300)}`)
}

function report({ startMs, cpuUs, retainedMb }) {
  const size = (workload) => `${round(workloads[workload](0).length / 1000, 1)} KB`
  const cpuRows = Object.entries(cpuUs).map(([workload, row]) => [`CPU µs, ${workload} (${size(workload)})`, row])
  console.table({ 'import and start, ms': startMs, ...Object.fromEntries(cpuRows) })
  const overAimock = (row) => round(row.troupe / row.aimock)
  const ratios = {
    startOverAimock: overAimock(startMs),
    smallOverAimock: overAimock(cpuUs.small),
    largeOverAimock: overAimock(cpuUs.large),
    uniqueOverAimock: overAimock(cpuUs.unique),
    memoryGrowth: round(retainedMb[1000] / retainedMb[500]),
  }
  console.log(`start over aimock's: ${ratios.startOverAimock} (target: at most 0.33)`)
  for (const workload of Object.keys(cpuUs))
    console.log(`CPU over aimock's, ${workload}: ${ratios[`${workload}OverAimock`]} (target: below 1)`)
  console.log(
    `memory after 500 and 1,000 turns: ${retainedMb[500]} and ${retainedMb[1000]} MB, ${ratios.memoryGrowth}x (linear is 2x, square 4x)`,
  )
  if (process.argv.includes('--json')) console.log(JSON.stringify({ ...ratios, startMs, cpuUs, retainedMb }))
}
