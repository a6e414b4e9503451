// An ACP agent with no model. It connects to a session's MCP server only after it has answered session/new.
// With --closes it offers session/close, which ends that server.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { createInterface } from 'node:readline'

const line = (message) => JSON.stringify({ jsonrpc: '2.0', ...message })
const sessionCapabilities = process.argv.includes('--closes') ? { close: {} } : {}
let server

const methods = {
  initialize: () => ({ protocolVersion: 1, agentCapabilities: { sessionCapabilities } }),
  'session/new'({ mcpServers: [{ command, args }] }) {
    server = spawn(command, args, { stdio: ['pipe', 'ignore', 'inherit'] })
    for (const [id, method] of ['initialize', 'tools/list'].entries())
      server.stdin.write(`${line({ id, method, params: {} })}\n`)
    return { sessionId: randomUUID() }
  },
  'session/close'() {
    server.stdin.end()
    return {}
  },
}

for await (const text of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(text)
  console.log(line({ id, result: methods[method](params) }))
}
