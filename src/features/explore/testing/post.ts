import { defineHost } from '../../../core/host.ts'

export const messages = {
  sent: ({ name, args }) => name === 'tell' && { key: args.text, to: args.to, kind: args.kind, answers: args.answers },
  delivered: (event) => (event.type === 'message.user' ? event.text : event.name === 'fetch' && event.details),
  roster: ({ name, details }) => name === 'list' && details,
}

/**
 * A host whose processes only idle, and whose messaging runs in the test's own process: a run takes milliseconds.
 * `flush` turns an agent's queued mail into what it gets on its return. Without `hasPlugin`, every tool call fails.
 * With `fetch`, mail waits for the tool of that name, which gives what this function takes out of the mailbox.
 */
export function post({ flush = (mail) => mail, keepsLog = true, hasPlugin = true, fetch = undefined } = {}) {
  const offices = new Map()
  const officeOf = (home) => {
    if (!offices.has(home)) offices.set(home, { present: new Map(), mail: {}, logs: {} })
    return offices.get(home)
  }
  return defineHost({
    name: 'post',
    async launch({ name, home, spawn, emit, defer }) {
      const { present, mail, logs } = officeOf(home)
      const child = await spawn('/bin/sh', ['-c', 'read line'])
      logs[name] ??= []
      const deliver = (text, isLogged = true) => {
        const event = { type: 'message.user', source: 'post', session: 'main', text }
        if (isLogged) logs[name].push({ ...event, time: 0 })
        emit(event)
      }
      present.set(name, deliver)
      defer(() => void present.delete(name))
      if (!fetch) for (const text of flush(mail[name]?.splice(0) ?? [])) deliver(text)
      const unreported = []
      const tools = {
        tell({ to, text, isRefused }) {
          if (isRefused) return
          mail[to] ??= []
          if (present.has(to) && !fetch) present.get(to)(text)
          else mail[to].push(text)
        },
        // As when a model makes the call: the receiver's report can overtake the sender's.
        whisper(args) {
          tools.tell(args)
          unreported.push({ type: 'tool.call', session: 'main', name: 'tell', callId: args.text, args })
        },
        fetch: () => fetch(mail[name] ?? []),
        list: () => [...present.keys()],
        hear: ({ text, isLogged }) => deliver(text, isLogged),
        crash: () => child.closeStdin(),
      }
      const callTool = async (tool, args) =>
        hasPlugin
          ? { text: '', isError: !!args?.isRefused, details: tools[tool](args) }
          : { text: `Unknown tool ${tool}`, isError: true }
      const sync = async () => unreported.splice(0).forEach(emit)
      return { session: 'main', idle: sync, sync, callTool }
    },
    readLog: keepsLog ? async ({ home, name }) => officeOf(home).logs[name] : undefined,
  })
}

export function postSystem(options = {}, overrides = {}) {
  const host = post(options)
  return {
    agents: { a: { host }, b: { host } },
    messages,
    guarantees: ['delivery', 'noDuplicates', 'order', 'noPhantoms', 'roster'],
    operations: {
      send: ({ agent, peer, text }) => agent.callTool('tell', { to: peer.name, text }),
      roster: ({ agent }) => agent.callTool('list'),
    },
    ...overrides,
  }
}
