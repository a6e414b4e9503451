// This MCP server starts Gemini CLI's terminal UI in a tmux pane. Tasks and results go through files in the working
// directory, which each side reads with tools of the same server.
import { join } from 'node:path'
import { inHome } from 'agent-troupe'
import { gemini } from 'agent-troupe/gemini'
import { gate, text, toolCall } from 'agent-troupe/mock-llm'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { sabotaged, wildPackage } from '../../test/support/wild.ts'

const orchestrator = await wildPackage('agent-orchestrator-mcp')
const options = { timeout: 90_000 }

/** Has the boss start a worker and send it a task, and resolves once the worker has reported. */
async function delegate(troupe, folder, lastStep) {
  const server = { command: 'node', args: [join(folder, 'dist', 'index.js')], env: { TMUX_TMPDIR: inHome('tmp') } }
  const hosts = { boss: pi({ mcpServers: { crew: server } }), worker: gemini({ mcpServers: { crew: server } }) }
  const idIn = ({ messages }) => /sub-agent with ID "(.+?)"/.exec(messages.map((each) => each.text).join())[1]
  const step = (tool, args) => (request) =>
    toolCall(hosts.worker.mcpTool('crew', tool), { agent_id: idIn(request), ...args })
  const script = [
    step('wait_for_command', { cursor: 0, timeout_ms: 60_000 }),
    step('send_message', { target: 'master', message: { result: 'four bugs' } }),
    lastStep,
  ]
  const { boss, worker } = await troupe.spawn({
    boss: { host: hosts.boss },
    worker: { host: hosts.worker, spawnedBy: 'boss', script },
  })
  const call = async (tool, args) => (await boss.callTool(hosts.boss.mcpTool('crew', tool), args)).text

  const { id } = JSON.parse(await call('agent_create', { name: 'counter', role: 'counts', args: ['--yolo'] }))
  await call('send_message', { agent_id: 'master', target: id, message: { task: 'Count the bugs' } })
  await worker.waitFor({ type: 'process.start' })
  await expect(worker).toHaveEvent({ type: 'tool.result', name: /wait_for_command/, text: /Count the bugs/ })
  await worker.waitFor({ type: 'tool.result', name: /send_message/, isError: false })

  const { messages } = JSON.parse(await call('read_inbox', { agent_id: 'master' }))
  expect(messages, "the boss's inbox").toMatchObject([{ from: id, result: 'four bugs' }])
  return { worker, call, id }
}

test('a worker in a pane does its task, and is still listed after a kill in mid-turn', options, async ({ troupe }) => {
  const busy = gate(text('never said'))
  const { worker, call, id } = await delegate(troupe, orchestrator, busy)

  await worker.kill({ once: busy })

  await expect(worker).toHaveEvent({ type: 'process.exit', signal: 'SIGKILL' })
  // The package never looks at its panes again.
  expect(JSON.parse(await call('agent_list', {}))).toMatchObject([{ id, status: 'created' }])
})

test('a server that loses the results is caught', options, async ({ troupe }) => {
  const change = ['await fs.appendFile(this.getMasterInboxPath(), line);', '']
  const broken = sabotaged(orchestrator, troupe.home, 'dist/agent-manager.js', change)

  await expect(delegate(troupe, broken, text('done'))).rejects.toThrow("the boss's inbox")
})
