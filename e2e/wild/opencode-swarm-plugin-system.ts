import { join } from 'node:path'
import { inHome } from 'agent-troupe'
import type { System } from 'agent-troupe/explore'
import { opencode } from 'agent-troupe/opencode'

/**
 * The mail of an opencode plugin, in one SQLite file. Its inbox lists subjects, and a second tool reads a message.
 * Other tools of the plugin connect to services on localhost, so only these four may be called.
 */
export function swarmMail(folder: string): System {
  const env = { SWARM_DB_PATH: inHome('swarm.db'), SWARM_STATE_DIR: inHome('swarm-sessions') }
  const host = opencode({ version: 1, plugins: [join(folder, 'dist/plugin.js')], env })
  const call = async (agent, tool, args) => JSON.parse((await agent.callTool(`swarmmail_${tool}`, args)).text)
  const read = new WeakMap()
  return {
    agents: { alice: { host }, bob: { host } },
    guarantees: ['delivery', 'noDuplicates', 'order', 'noPhantoms'],
    faults: ['kill', 'stop', 'restart', 'freeze'],
    messages: {
      sent: ({ name, args }) => name === 'swarmmail_send' && { key: args.body, to: args.to },
      outcome: (_call, { text }) => JSON.parse(text).error !== undefined && 'refused',
      delivered: (event) =>
        event.type === 'tool.result' && event.name === 'swarmmail_read_message' && JSON.parse(event.text).body,
    },
    async setup(agents, { home }) {
      for (const agent of Object.values(agents)) {
        const { error } = await call(agent, 'init', { project_path: home, agent_name: agent.name })
        if (error) throw new Error(error)
        read.set(agent, new Set())
      }
    },
    // The inbox goes on listing what has been read, so the agent keeps track, as a model would.
    async collect({ agent }) {
      const { messages = [] } = await call(agent, 'inbox', {})
      const unread = messages.map((message) => message.id).filter((id) => !read.get(agent).has(id))
      for (const id of unread.sort((a, b) => a - b)) {
        // A read writes to the file, and fails while another agent does. Going on would put the mail out of order.
        if ((await call(agent, 'read_message', { message_id: id })).error) return
        read.get(agent).add(id)
      }
    },
    operations: {
      send: ({ agent, peer, text }) => call(agent, 'send', { to: [peer.name], subject: 'note', body: text }),
    },
  }
}
