import { setImmediate } from 'node:timers/promises'
import { createTroupe, defineHost } from 'agent-troupe'
import { dsh } from 'agent-troupe/dsh'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { INTERCOM } from './script.mjs'

/** A message goes once around a ring of agents. */
export function ring(size) {
  return measure(async (troupe) => {
    const host = dsh({ profile: 'minimal', plugins: [INTERCOM] })
    const names = Array.from({ length: size }, (_, n) => `agent${n}`)
    const script = (n) => [
      toolCall('intercom', { action: 'send', to: names[(n + 1) % size], message: 'pass it on' }),
      text('passed'),
      ...(n === 0 ? [text('it came back')] : []),
    ]
    const agents = await troupe.spawn(Object.fromEntries(names.map((name, n) => [name, { host, script: script(n) }])))
    await Promise.all(names.map((alias) => agents[alias].callTool('intercom', { action: 'name', alias })))
    await agents.agent0.prompt('Start')
    await agents.agent0.waitFor({ type: 'message.assistant', text: 'it came back' }, { timeout: 60_000 })
  })
}

const PRINT = "process.stdin.on('data', (n) => { for (let i = 1; i <= n; i++) console.log('#' + i) })"

/** A process reports that many events. One wait watches them all arrive, and another looks through them afterwards. */
export function flood(count) {
  let child
  const host = defineHost({
    name: 'printer',
    async launch({ spawn, emit }) {
      const onStdoutLine = (text) => emit({ type: 'message.assistant', text }) ?? true
      child = await spawn(process.execPath, ['-e', PRINT], { onStdoutLine })
      return { session: 'main', idle: async () => {} }
    },
  })
  return measure(async (troupe, restartClock) => {
    const { printer } = await troupe.spawn({ printer: { host } })
    restartClock()
    child.write(String(count))
    for (let n = 0; n < 2; n++) await printer.waitFor({ type: 'message.assistant', text: `#${count}` })
  })
}

/** The time up to the troupe's end, and the heap that the driver held just before it. */
async function measure(work) {
  const before = await heap()
  let started = performance.now()
  const troupe = await createTroupe()
  try {
    await work(troupe, () => {
      started = performance.now()
    })
    const paused = performance.now()
    const bytes = (await heap()) - before
    started += performance.now() - paused
    await troupe.close()
    return { ms: performance.now() - started, bytes }
  } finally {
    await troupe.close()
  }
}

async function heap() {
  // A finished troupe's memory can only be collected after the close events of its handles have fired.
  for (let n = 0; n < 3; n++) await setImmediate().then(() => globalThis.gc())
  return process.memoryUsage().heapUsed
}
