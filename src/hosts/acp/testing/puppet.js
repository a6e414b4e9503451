// An ACP agent with no model. Its argument is JSON with, for each method, the messages that it sends, its answer,
// and the messages that follow that.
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
  const { updates = [], late = [], exits, ...answer } = plan[method]
  const { sessionId = answer.result?.sessionId } = params
  const notify = (update) => ({ method: 'session/update', params: { sessionId, update } })
  console.log([...updates.map(notify), { id, ...answer }, ...late.map(notify)].map(line).join('\n'))
  if (exits) process.stdout.write('', () => process.exit())
}
