import { writeFileSync } from 'node:fs'

let calls = 0

/** A tool call and, unless `result` is null, its result. */
export function call(agent, args, result = 'ok', more = {}) {
  const own = { agent, name: 'tell', callId: `c${calls++}` }
  const answer =
    result === null ? [] : [{ type: 'tool.result', ...own, text: result, isError: result.startsWith('Error') }]
  return [{ type: 'tool.call', ...own, args, ...more }, ...answer]
}

export const heard = (agent, text, more = {}) => ({ type: 'message.user', agent, source: 'peer', text, ...more })

export const stamped = (...fields) => fields.flat().map((each, seq) => ({ seq, t: seq, ...each }))

export const header = (more = {}) => ({
  format: 'agent-troupe-trace',
  version: 1,
  title: 'a test',
  started: 0,
  described: false,
  ...more,
})

export function writeTrace(file, lines) {
  writeFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
  return file
}
