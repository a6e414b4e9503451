// Live mode is only ever tested against servers on loopback that play the provider.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { onTestFinished, vi } from 'vitest'
import { startMockLlm } from '../../mock-llm/index.ts'
import { startServer } from '../../mock-llm/internal.ts'
import { openLedger } from '../../src/features/live/ledger.ts'
import { createRelay } from '../../src/features/live/relay.ts'
import { scratchDir } from './scratch.ts'

/** It has no shape that redaction would know it by. */
export const KEY = 'made-up/Key+0123456789-abcdefghij'

/** Replaces all that the shell says about live mode, for the length of the test. */
export function stubLive(env) {
  for (const name of Object.keys(process.env)) if (/^TROUPE_LIVE|_API_KEY$/.test(name)) vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
}

function goLive(url) {
  const dir = scratchDir()
  const ledger = join(dir, 'ledger.jsonl')
  stubLive({ TROUPE_LIVE: '1', TROUPE_LIVE_BASE_URL: url, TROUPE_LIVE_API_KEY: KEY, TROUPE_LIVE_LEDGER: ledger })
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => stderr.mockRestore())
  return {
    dir,
    ledger,
    entries: () => readEntries(ledger),
    printed: () => stderr.mock.calls.map(([text]) => text).join(''),
  }
}

export function readEntries(ledger) {
  const lines = readFileSync(ledger, 'utf8').trim().split('\n')
  return lines.map((line) => JSON.parse(line)).filter(({ type }) => type === 'ended')
}

export async function scriptedProvider(script) {
  const provider = await startMockLlm({ script })
  onTestFinished(provider.close)
  return { provider, ...goLive(provider.url) }
}

/** For what a mock would never send, or would mask. */
export async function rawProvider(answer) {
  const seen = []
  const server = createServer(async (request, response) => {
    seen.push({ url: request.url, headers: request.headers, body: await json(request) })
    answer(response, request)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const url = `http://127.0.0.1:${server.address().port}`
  return { seen, url, server, ...goLive(url) }
}

/** A live agent's server, without the agent. */
export async function startRelay(live, options = {}) {
  const llm = await startServer(options, { relay: await createRelay({ agent: 'a' }, live, await openLedger()) })
  onTestFinished(llm.close)
  const post = (body = {}, path = '/chat/completions', init = {}) =>
    fetch(llm.url + path, {
      method: 'POST',
      body: JSON.stringify({ model: 'mock', messages: [{ role: 'user', content: 'hi' }], ...body }),
      ...init,
    })
  return { llm, post }
}
