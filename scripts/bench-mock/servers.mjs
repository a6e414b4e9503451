// Each contender streams the same reply, in chunks of the same size, to any request. Each resolves with its base URL.
import { importAimock, importDshMock } from './peers/index.mjs'

export const REPLY = 'I have read the three files and found one typo, which I have now corrected in both places.'
const CHUNK_SIZE = 16

export const servers = {
  async troupe() {
    const { repeat, startMockLlm, text } = await import('agent-troupe/mock-llm')
    return (await startMockLlm({ script: [repeat(text(REPLY))], chunkSize: CHUNK_SIZE })).url
  },

  async aimock() {
    const { LLMock } = await importAimock()
    const mock = new LLMock({ port: 0, host: '127.0.0.1', chunkSize: CHUNK_SIZE, latency: 0, logLevel: 'silent' })
    mock.onMessage('Question', { content: REPLY })
    return mock.start()
  },

  async 'dsh-mock'() {
    const { startMockLlmServer } = await importDshMock()
    const options = {
      sequence: ['success'],
      repeatLast: true,
      successText: REPLY,
      chunkSize: CHUNK_SIZE,
      chunkDelayMs: 0,
    }
    return (await startMockLlmServer(options)).baseURL
  },

  // Parses and renders, and keeps nothing.
  async bare() {
    const server = process.getBuiltinModule('node:http').createServer((request, response) => {
      const chunks = []
      request.on('data', (chunk) => chunks.push(chunk))
      request.on('end', () => {
        const { model } = JSON.parse(Buffer.concat(chunks).toString())
        const frame = (delta, finish_reason = null) =>
          `data: ${JSON.stringify({ model, choices: [{ index: 0, delta, finish_reason }] })}\n\n`
        const frames = REPLY.match(new RegExp(`.{1,${CHUNK_SIZE}}`, 'g')).map((content) => frame({ content }))
        response.writeHead(200, { 'content-type': 'text/event-stream' })
        response.end(`${frames.join('')}${frame({}, 'stop')}data: [DONE]\n\n`)
      })
    })
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
    return `http://127.0.0.1:${server.address().port}`
  },
}
