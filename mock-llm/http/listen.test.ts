import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { disconnect, gate, httpError, reply, stall, startMockLlm, text } from '../index.ts'
import { chat, setUp } from '../testing/client.ts'

const OVER_LIMIT = 64 * 1024 * 1024 + 1

/** Unlike `fetch`, `node:http` hands over every byte that came before a break. */
async function readUntilCut(url: string): Promise<string[]> {
  const sent = request(`${url}/chat/completions`, { method: 'POST' })
  sent.end(JSON.stringify({ ...chat('hi'), stream: true }))
  const [response] = (await once(sent, 'response')) as [IncomingMessage]
  let body = ''
  response.on('data', (chunk) => (body += chunk))
  await expect(once(response, 'end')).rejects.toMatchObject({ code: 'ECONNRESET' })
  return [...body.matchAll(/"content":"([^"]+)"/g)].map((match) => String(match[1]))
}

test('listens on loopback, and names a port that is taken', async () => {
  const { llm } = await setUp([])
  expect(llm.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
  const port = Number(new URL(llm.url).port)
  await expect(startMockLlm({ port })).rejects.toThrow(`could not listen on port ${port}: listen EADDRINUSE`)
  await Promise.all([llm.close(), llm.close()])
  await using again = await startMockLlm({ port })
  expect(again.url).toBe(llm.url)
})

test('a client retries through a 429 and a disconnect, a step each', async () => {
  const { llm, ask } = await setUp([httpError(429, { retryAfter: 0.001 }), disconnect(), text('at last')])
  expect(await ask('hi', { maxRetries: 2 })).toBe('at last')
  expect(llm.requests.map(({ outcome }) => [outcome?.status, outcome?.httpStatus])).toEqual([
    ['error', 429],
    ['disconnected', undefined],
    ['replied', 200],
  ])
})

test('Retry-After is in whole seconds', async () => {
  const { headers } = await (await setUp([httpError(503, { retryAfter: 1.5 })])).post(chat('hi'))
  expect([headers.get('retry-after'), headers.get('retry-after-ms')]).toEqual(['2', '1500'])
})

test('a disconnect delivers all that comes before it', async () => {
  const long = 'x'.repeat(200_000)
  const script = [disconnect({ afterChunks: 0 }), disconnect({ afterChunks: 3 }), reply(text(long), disconnect())]
  const { llm } = await setUp(script)
  expect(await readUntilCut(llm.url)).toHaveLength(0)
  expect(await readUntilCut(llm.url)).toHaveLength(3)
  expect((await readUntilCut(llm.url)).join('')).toBe(long)
})

test('a reply that is not streamed breaks before its headers', async () => {
  const { post } = await setUp([reply(text('half'), disconnect())])
  await expect(post(chat('hi'))).rejects.toThrow('fetch failed')
})

test('a stalled stream stays open until the client gives up', async () => {
  const { post, firstOutcome } = await setUp([stall()])
  const response = await post({ ...chat('hi'), stream: true })
  await response.body?.cancel()
  expect(await firstOutcome).toEqual({ status: 'aborted', step: 'script[0] stall()', httpStatus: 200 })
})

test('close() ends held and stalled requests', async () => {
  const [held, stalled] = [gate(text('never')), gate(stall())]
  const { llm, post } = await setUp([held, stalled])
  stalled.release()
  const answers = Promise.allSettled([post(chat('a')), post(chat('b'))])
  await Promise.all([held.arrived, stalled.arrived])
  await llm.close()
  expect(llm.requests.map(({ outcome }) => outcome?.status)).toEqual(['closed', 'closed'])
  expect(await answers).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }])
})

const postEncoded = (url: string, encoding: string, body: Uint8Array): Promise<Response> =>
  fetch(`${url}/chat/completions`, { method: 'POST', headers: { 'content-encoding': encoding }, body })

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
  ['zstd', zstdCompressSync],
])('reads a %s body', async (encoding, compress) => {
  const { llm } = await setUp([text('ok')])
  await postEncoded(llm.url, encoding, compress(JSON.stringify(chat('héllo'))))
  expect(llm.requests[0]?.text).toBe('héllo')
})

test.each([
  [415, 'lzma', () => Buffer.from('x')],
  [400, 'gzip', () => Buffer.from('x')],
  [413, 'gzip', () => gzipSync(Buffer.alloc(OVER_LIMIT), { level: 1 })],
])('answers %i to an unreadable %s body and takes no step', async (status, encoding, body) => {
  const { llm, ask } = await setUp([text('still here')])
  expect((await postEncoded(llm.url, encoding, body())).status).toBe(status)
  expect(await ask('hi')).toBe('still here')
})

test.each([
  ['declared', { 'content-length': OVER_LIMIT }, 1],
  ['chunked', {}, OVER_LIMIT],
])('a %s body over the limit gets a 413 before it ends', async (_, headers, size) => {
  const { llm, ask } = await setUp([text('still here')])
  const upload = request(`${llm.url}/chat/completions`, { method: 'POST', headers })
  upload.write(Buffer.alloc(size))
  expect(await once(upload, 'response')).toMatchObject([{ statusCode: 413 }])
  upload.destroy()
  expect(await ask('hi')).toBe('still here')
})
