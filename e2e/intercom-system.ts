import { dsh } from 'agent-troupe/dsh'
import type { System } from 'agent-troupe/explore'
import { messages } from './intercom-messages.ts'

/** The intercom, for exploration. `bugs` goes to the plugin's environment, and is nothing to the explorer. */
export function intercomSystem(bugs?: string): System {
  const plugins = [new URL('../fixtures/intercom/lib/dsh.js', import.meta.url)]
  const host = dsh({ profile: 'minimal', plugins, env: { INTERCOM_BUGS: bugs } })
  // #region system
  const system: System = {
    agents: { alice: { host }, bob: { host }, carol: { host } },
    helpers: { broker: /broker.main\.js$/ },
    messages,
    guarantees: ['delivery', 'noDuplicates', 'order', 'noPhantoms', 'replies', 'roster'],
    setup: (agents) =>
      Promise.all(
        Object.values(agents).map((agent) => agent.callTool('intercom', { action: 'name', alias: agent.name })),
      ),
    operations: {
      send: ({ agent, peer, text }) => agent.callTool('intercom', { action: 'send', to: peer.name, message: text }),
      ask: ({ agent, peer, text }) => agent.callTool('intercom', { action: 'ask', to: peer.name, message: text }),
      reply: ({ agent, question, text }) =>
        agent.callTool('intercom', { action: 'reply', id: question.details.messageId, message: text }),
      roster: ({ agent }) => agent.callTool('intercom', { action: 'list' }),
    },
  }
  // #endregion
  return system
}

/** The same, with every kind of fault. */
export function intercomUnderAllFaults(bugs?: string): System {
  const system = intercomSystem(bugs)
  const harsher: System = {
    ...system,
    faults: [
      'kill',
      'stop',
      'restart',
      'freeze',
      'hold',
      'failStart',
      'cut',
      'delay',
      'split',
      'tear',
      'stale',
      'jumpClock',
    ],
    files: { broker: 'journal.json' },
  }
  return harsher
}
