import type { EventType, TroupeEvent } from './types.ts'

export const COMMON_FIELDS: readonly string[] = ['type', 'agent', 'seq', 'time', 'session', 'raw']

/** The fields of each type, for telling a misspelt pattern from one that has not matched yet. */
export const FIELDS: { [T in EventType]: readonly (keyof TroupeEvent<T>)[] } = {
  'process.start': ['pid', 'phase', 'args', 'cwd', 'host', 'version', 'kept'],
  'process.exit': ['code', 'signal', 'expected', 'phase'],
  output: ['stream', 'text'],
  'turn.start': ['from', 'phase'],
  'turn.end': ['status', 'error'],
  'message.user': ['source', 'text', 'details'],
  'message.assistant': ['text'],
  'tool.call': ['name', 'args', 'callId'],
  'tool.result': ['name', 'isError', 'text', 'callId', 'details', 'mcp'],
  'permission.ask': ['id', 'tool', 'details'],
  'permission.reply': ['id', 'allowed'],
  question: ['id', 'text', 'fields', 'server', 'url'],
  'question.reply': ['id', 'answer'],
  'mcp.message': ['server', 'sender', 'method', 'params'],
  'mcp.answer': ['server', 'sender', 'method', 'result', 'error'],
  'mcp.start': ['server', 'pid'],
  'mcp.stderr': ['server', 'text'],
  'mcp.exit': ['server', 'pid', 'code', 'signal', 'expected'],
  'llm.request': ['index', 'side', 'text', 'request'],
  'llm.response': [
    'index',
    'status',
    'step',
    'faults',
    'httpStatus',
    'text',
    'reasoning',
    'toolCalls',
    'refusal',
    'usage',
    'live',
  ],
  error: ['source', 'text'],
  'network.refused': ['method', 'address', 'url', 'harmless'],
  fault: ['kind', 'phase', 'group', 'pids', 'peer', 'file', 'ms'],
  native: ['name', 'data'],
  hook: ['name', 'plugin', 'outcome', 'code', 'command', 'input', 'stdout', 'stderr', 'args'],
  'scenario.mark': ['name'],
  'scenario.end': ['role', 'phase', 'status', 'error'],
}

export const ALL_FIELDS: readonly string[] = [...new Set([...Object.values(FIELDS).flat(), ...COMMON_FIELDS])]

/** A pattern may ask for these to be absent. Elsewhere, `undefined` is a variable that was never set. */
export const OPTIONAL_FIELDS: readonly string[] = [
  'side',
  'plugin',
  'error',
  'details',
  'mcp',
  'result',
  'server',
  'step',
  'faults',
  'httpStatus',
  'reasoning',
  'toolCalls',
  'refusal',
  'usage',
  'live',
  'url',
  'pids',
  'kept',
  'from',
  'peer',
  'file',
  'ms',
]

/** Events that go on while an agent is idle, and say little about what it did. */
export function isBackground({ type }: { type: string }): boolean {
  return (
    type === 'output' || type === 'native' || type === 'hook' || type.startsWith('helper.') || type.startsWith('mcp.')
  )
}
