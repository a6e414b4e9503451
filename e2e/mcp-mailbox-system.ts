import { type Agent, inHome, type Messages } from 'agent-troupe'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import type { System } from 'agent-troupe/explore'

// #region messages
const messages: Messages = {
  sent: ({ name, args }) =>
    (name === 'mcp__mail__send' && { key: args.body, to: args.to }) ||
    (name === 'mcp__mail__broadcast' && { key: args.body, broadcast: true }),
  outcome: (_call, { text }) => text.startsWith('Not sent') && 'refused',
  delivered: (event) =>
    event.type === 'tool.result' &&
    event.name === 'mcp__mail__fetch' &&
    !event.isError &&
    JSON.parse(event.text).map((mail: { body: string }) => mail.body),
  roster: ({ name, text, isError }) => name === 'mcp__mail__who' && !isError && JSON.parse(text),
}
// #endregion

// #region collect
const lastSeen = new WeakMap<Agent, number>()

async function collect({ agent }: { agent: Agent }) {
  const after = lastSeen.get(agent) ?? 0
  const { text } = await agent.callTool('mcp__mail__fetch', { after })
  lastSeen.set(agent, Math.max(after, ...JSON.parse(text).map((mail: { id: number }) => mail.id)))
}
// #endregion

/** The MCP mailbox, for exploration, with Codex and Claude Code in one troupe. */
export function mcpMailboxSystem(bug = ''): System {
  const server = new URL('../fixtures/mcp-mailbox/src/server.ts', import.meta.url)
  const optionsFor = (name: string) => ({
    mcpServers: {
      mail: { command: process.execPath, args: [server, inHome('mail.db'), name], env: { MAILBOX_BUG: bug } },
    },
  })
  return {
    agents: {
      alice: { host: codex(optionsFor('alice')) },
      bob: { host: claudeCode(optionsFor('bob')) },
      carol: { host: codex(optionsFor('carol')) },
    },
    messages,
    guarantees: ['delivery', 'noDuplicates', 'order', 'noPhantoms', 'roster'],
    // No model takes part, so a hold would change nothing.
    faults: ['kill', 'stop', 'restart', 'freeze'],
    collect,
    operations: {
      send: ({ agent, peer, text }) => agent.callTool('mcp__mail__send', { to: peer.name, body: text }),
      broadcast: ({ agent, text }) => agent.callTool('mcp__mail__broadcast', { body: text }),
      roster: ({ agent }) => agent.callTool('mcp__mail__who'),
    },
  }
}
