import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createTroupe } from 'agent-troupe'
import { dsh } from 'agent-troupe/dsh'
import { repeat, text } from 'agent-troupe/mock-llm'
import { median } from '../statistics.mjs'

const SAMPLES = 100

/** Median milliseconds from an event inside dsh until its `waitFor` resolves. */
export async function eventLatency() {
  const troupe = await createTroupe()
  try {
    const host = dsh({ profile: 'minimal', plugins: [import.meta.resolve('./clock-plugin.mjs')] })
    const { agent } = await troupe.spawn({ agent: { host, script: [repeat(text('ok'))] } })
    const seen = []
    for (let n = 0; n < SAMPLES; n++) {
      const wait = agent.waitFor({ type: 'turn.end' }, { after: agent.events.at(-1) })
      await Promise.all([wait.then(() => seen.push(process.hrtime.bigint())), agent.prompt('go')])
    }
    const { times } = (await agent.callTool('times')).details
    return median(seen.map((time, n) => Number(time - BigInt(times[n])) / 1e6))
  } finally {
    await troupe.close()
  }
}

export async function ipcRoundTrip() {
  const child = spawn(process.execPath, ['-e', "process.on('message', (m) => process.send(m))"], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
  const times = []
  for (let n = 0; n < SAMPLES; n++) {
    const started = performance.now()
    child.send(n)
    await once(child, 'message')
    times.push(performance.now() - started)
  }
  child.kill()
  return median(times)
}
