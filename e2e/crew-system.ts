import type { System } from 'agent-troupe/explore'
import { pi } from 'agent-troupe/pi'

/** A lead that keeps two workers alive, for exploration. */
export function crewSystem(bug = ''): System {
  const crew = new URL('../fixtures/crew/index.js', import.meta.url)
  // #region system
  const worker = (name: string) => ({ host: pi(), spawnedBy: 'lead', match: { args: [name] } })
  const onWorkers = ({ agent }: { agent: { name: string } }) => agent.name !== 'lead'
  const system: System = {
    agents: { lead: { host: pi({ plugins: [crew] }), env: { CREW_BUG: bug } }, ann: worker('ann'), ben: worker('ben') },
    setup: ({ lead }) => Promise.all(['ann', 'ben'].map((name) => lead.callTool('hire', { worker: name }))),
    startWorker: ({ worker, agents }) => agents.lead.callTool('hire', { worker: worker.name }),
    operations: { send: ({ agent, peer, text }) => agent.callTool('assign', { worker: peer.name, task: text }) },
    preconditions: { send: ({ agent }) => agent.name === 'lead', kill: onWorkers, stop: onWorkers, restart: onWorkers },
    messages: {
      sent: ({ name, args }) => name === 'assign' && { key: args.task, to: args.worker },
      delivered: (event) => event.type === 'message.user' && event.text,
    },
    guarantees: ['delivery', 'order', 'noPhantoms'],
  }
  // #endregion
  return system
}
