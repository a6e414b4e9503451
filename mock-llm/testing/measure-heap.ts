// Prints the bytes that a mock retains after a conversation. Usage: node --expose-gc measure-heap.ts <turns> <shape>
import { createMock } from '../core/mock.ts'
import { repeat, text } from '../index.ts'

const [turns, shape] = [Number(process.argv[2]), process.argv[3]]
const connection = { head() {}, write() {}, end() {}, cut() {}, onClose() {} }
const tools = [{ type: 'function', function: { name: 'read', description: 'd'.repeat(20_000) } }]
const messages = [{ role: 'system', content: 's'.repeat(20_000) }]

function heap(): number {
  globalThis.gc?.()
  return process.memoryUsage().heapUsed
}

const mock = createMock({ script: [repeat(text('ok'))] })
const start = heap()
for (let turn = 0; turn < turns; turn++) {
  messages.push({ role: 'user', content: `question ${turn}` })
  const reminder = shape === 'reminder' ? [{ role: 'user', content: `Sent only in turn ${turn}` }] : []
  const body = Buffer.from(JSON.stringify({ model: 'm', tools, messages: [...messages, ...reminder] }))
  await mock.serve({ method: 'POST', path: '/chat/completions', headers: {}, body }, connection)
  messages.push({ role: 'assistant', content: 'ok' })
}
console.log(JSON.stringify({ bytes: heap() - start, messages: mock.requests.at(-1)?.messages.length }))
