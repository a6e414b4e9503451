import type { HostAdapter } from '../../core/host.ts'

const BOILERPLATE =
  /^(Current runtime context[.:]|You are repeating the exact same tool call|Repeated tool call detected:|<system-reminder>)/

/** Recognises the requests and messages that dsh adds by itself. */
export const llm: HostAdapter['llm'] = {
  sessionOf: ({ headers }) => headers['x-deepseek-harness-session-id'],
  sideRequest({ headers, system, tools }) {
    if (headers['x-deepseek-harness-compact']) return 'compaction'
    return tools.length === 0 && system.startsWith('Create a concise title') ? 'title' : undefined
  },
  ignoreMessage: ({ role, text }) => role === 'user' && BOILERPLATE.test(text),
}
