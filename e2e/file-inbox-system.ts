import { dsh } from 'agent-troupe/dsh'
import type { System } from 'agent-troupe/explore'

const NAMES = ['alice', 'bob', 'carol']

/** The file inboxes, for exploration, with every fault that a plugin without a helper can meet. */
export function fileInboxSystem(bug?: string): System {
  const plugins = [new URL('../fixtures/file-inbox/src/dsh.ts', import.meta.url)]
  const host = dsh({ profile: 'minimal', plugins, env: { INBOX_BUG: bug } })
  return {
    agents: Object.fromEntries(NAMES.map((name) => [name, { host, env: { INBOX_NAME: name } }])),
    faults: ['kill', 'stop', 'restart', 'freeze', 'hold', 'tear', 'stale', 'jumpClock'],
    files: Object.fromEntries(NAMES.map((name) => [name, /^\.inbox.\w+.mail/])),
    guarantees: ['delivery', 'noDuplicates', 'order', 'noPhantoms', 'roster'],
    messages: {
      sent: ({ name, args }) => name === 'inbox' && args.action === 'send' && { key: args.message, to: args.to },
      delivered: (event) =>
        event.type === 'message.user' && event.source === 'inbox' && /writes: (.*)/s.exec(event.text)?.[1],
      roster: ({ name, text }) => name === 'inbox' && !text.includes(' ') && text.split('\n').filter(Boolean),
    },
    operations: {
      send: ({ agent, peer, text }) => agent.callTool('inbox', { action: 'send', to: peer.name, message: text }),
      roster: ({ agent }) => agent.callTool('inbox', { action: 'list' }),
    },
  }
}
