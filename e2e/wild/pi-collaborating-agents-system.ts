import { inHome } from 'agent-troupe'
import type { System } from 'agent-troupe/explore'
import { pi } from 'agent-troupe/pi'

/** A pi extension with a folder of files for each agent, which that agent watches. */
export function collaboratingAgents(folder: string): System {
  const host = pi({ plugins: [folder], env: { COLLABORATING_AGENTS_DIR: inHome('collaborating-agents') } })
  const call = (agent, args) => agent.callTool('agent_message', args)
  return {
    agents: Object.fromEntries(['alice', 'bob', 'carol'].map((name) => [name, { host, env: { PI_AGENT_NAME: name } }])),
    guarantees: ['delivery', 'noDuplicates', 'order', 'noPhantoms', 'roster'],
    messages: {
      sent: ({ name, args }) =>
        name === 'agent_message' &&
        ((args.action === 'send' && { key: args.message, to: args.to }) ||
          (args.action === 'broadcast' && { key: args.message, broadcast: true })),
      outcome: (_call, { details }) => details?.error !== undefined && 'refused',
      delivered: (event) => event.type === 'message.user' && /^\w+ message from \S+:\n\n(.*)/s.exec(event.text)?.[1],
      roster: ({ details }) => details?.action === 'list' && details.agents.map(({ name }) => name),
    },
    operations: {
      send: ({ agent, peer, text }) => call(agent, { action: 'send', to: peer.name, message: text }),
      broadcast: ({ agent, text }) => call(agent, { action: 'broadcast', message: text }),
      roster: ({ agent }) => call(agent, { action: 'list' }),
    },
  }
}
