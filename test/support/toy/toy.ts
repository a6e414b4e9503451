import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { defineHost } from '../../../src/core/host.ts'
import { readJsonLines } from '../../../src/hosts/kit/jsonl.ts'
import { listenForPlugin } from '../../../src/scenario/listen.ts'

const main = join(import.meta.dirname, 'toy-agent.ts')
// Stripping the toy's types takes half of its boot, and Node keeps the result in this cache.
const NODE_COMPILE_CACHE = resolve(import.meta.dirname, '../../../node_modules/.cache/agent-troupe/toy')

/** A real process behind the Host contract, for the tests that need no installed host. */
export function toy(overrides = {}) {
  return defineHost({
    name: 'toy',
    reuse: { options: overrides },
    async launch({ name, dir, llmUrl, spawn, emit, defer, session = `${name}-session` }) {
      const control = await listenForPlugin({ record: emit })
      defer(control.close)
      await spawn(process.execPath, [main], {
        env: { ...control.env, NODE_COMPILE_CACHE, LLM_URL: llmUrl, LOG: join(dir, 'log'), SESSION: session },
      })
      const { plugin, runScenario } = await control.connected
      await plugin.open()
      const { prompt, callTool, idle, sync, interrupt } = plugin
      const closeSessions = async () => async () => {
        const next = randomUUID()
        await plugin.newSession(next)
        return { ...connection, session: next }
      }
      const connection = { session, prompt, callTool, idle, sync, interrupt, runScenario, closeSessions }
      return connection
    },
    async readLog({ dir }) {
      const events = []
      if (existsSync(join(dir, 'log'))) await readJsonLines(join(dir, 'log'), (event) => events.push(event))
      return events
    },
    ...overrides,
  })
}

export const host = toy()

/** The error that a promise rejects with. */
export function failureOf(promise) {
  return promise.then(
    () => Promise.reject(new Error('It should have failed.')),
    (error) => error,
  )
}
