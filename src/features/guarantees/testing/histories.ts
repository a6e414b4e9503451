import { readHistory } from '../../../messages/history.ts'
import { explainViolations, findViolations } from '../guarantees.ts'

const flat = (parts) => parts.flat(Number.POSITIVE_INFINITY)

export const start = (agent) => ({ type: 'process.start', agent, pid: 1, phase: 1 })
export const fault = (agent, kind, pids?) => ({ type: 'fault', agent, kind, pids })
export const crash = (agent) => [fault(agent, 'kill'), { type: 'process.exit', agent, signal: 'SIGKILL' }]

export function call(agent, key, to, { kind = 'send', answers = undefined, id = key } = {}) {
  return { type: 'tool.call', agent, name: 'tell', args: { to, key }, callId: id, sends: { kind, key, to, answers } }
}

export const end = (agent, id, more = {}) => ({
  type: 'tool.result',
  agent,
  name: 'tell',
  callId: id,
  text: '',
  ...more,
})
export const sent = (agent, key, to, options?) => [call(agent, key, to, options), end(agent, options?.id ?? key)]
export const arrives = (agent, key, text = key) => ({
  type: 'message.user',
  agent,
  source: 'peer',
  text,
  delivers: key,
})

export const reads = (agent, names) => [
  { type: 'tool.call', agent, name: 'list', callId: 'list' },
  end(agent, 'list', { name: 'list', lists: names, text: names.join() }),
]

/** A history of the agents a, b and c. */
export function history(...parts) {
  const records = flat([['a', 'b', 'c'].map(start), parts])
  return readHistory(records.map((record, seq) => ({ ...record, seq, t: seq })))
}

export const claims = (guarantee, ...parts) => findViolations(history(parts), [guarantee]).map(({ claim }) => claim)

export function explained(guarantees, ...parts) {
  const whole = history(parts)
  return explainViolations(findViolations(whole, guarantees), whole)
}
