// An ACP agent with no model. Its argument is JSON with, for each method, the messages that it sends and then its answer.
import { createInterface } from 'node:readline'

const plan = {
  initialize: { result: { protocolVersion: 1, authMethods: [{ id: 'key', name: 'Key' }] } },
  'session/new': { result: { sessionId: `session-${process.pid}` } },
  ...JSON.parse(process.argv[2]),
}
const line = (message) => JSON.stringify({ jsonrpc: '2.0', ...message })

console.log('{"a log line": true}')
for await (const text of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(text)
  console.error(`got ${method} ${JSON.stringify(params)}`)
  if (id === undefined || !plan[method]) continue
  const { updates = [], exits, ...answer } = plan[method]
  const sent = updates.map((update) => ({ method: 'session/update', params: { sessionId: params.sessionId, update } }))
  console.log([...sent, { id, ...answer }].map(line).join('\n'))
  if (exits) process.stdout.write('', () => process.exit())
}
