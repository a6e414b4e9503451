// Made-up traces for the viewer's tests, each as the text of its file.
import { call, header, heard, stamped } from './trace-records.ts'

const jsonl = (fields, ...records) =>
  [header(fields), ...stamped(...records)].map((line) => `${JSON.stringify(line)}\n`).join('')
const start = (agent, phase = 1) => ({ type: 'process.start', agent, pid: 100 + phase, phase })
const said = (agent, text) => ({ type: 'message.assistant', agent, text })
const user = (text) => ({ role: 'user', text })
const asked = (agent, index, request, step) => [
  { type: 'llm.request', agent, index, text: '', request: { model: 'small', ...request } },
  { type: 'llm.response', agent, index, status: 'replied', step },
]
const chatter = (length) => Array.from({ length }, (_, index) => said('planner', `note ${index}`))

/** An ask with its reply, a doubled and a lost message, a restart, and a failure far from both ends. */
export function eventful() {
  const [ask] = call('worker', { to: 'planner', message: 'tabs or spaces?' }, null)
  return jsonl(
    { title: 'an eventful run' },
    start('worker'),
    start('planner'),
    { type: 'call.start', agent: 'worker', text: 'worker.prompt("Ask")' },
    { type: 'turn.start', agent: 'worker' },
    asked(
      'worker',
      0,
      { keep: 0, added: [user('first words')], system: 'Be brief.', tools: [{ name: 'tell' }] },
      'step A',
    ),
    ask,
    heard('planner', 'worker asks: tabs or spaces?'),
    call('planner', { message: 'always spaces' }),
    { ...ask, args: undefined, type: 'tool.result', text: 'planner says: always spaces', isError: false },
    asked('worker', 1, { base: 0, keep: 1, added: [user('later words')] }, 'step B'),
    { type: 'turn.end', agent: 'worker', status: 'completed' },
    { type: 'call.end', agent: 'worker', call: 2 },
    call('planner', { to: 'worker', message: 'build it' }),
    heard('worker', 'build it'),
    heard('worker', 'build it'),
    { type: 'process.exit', agent: 'worker', code: null, signal: 'SIGKILL', expected: true },
    call('planner', { to: 'worker', message: 'ship it' }),
    start('worker', 2),
    { type: 'output', agent: 'worker', stream: 'stdout', text: 'opened "C:\\mail"' },
    chatter(200),
    { type: 'failure', text: 'worker never shipped\nIt timed out.' },
    chatter(200),
    { type: 'end', status: 'failed' },
  )
}

export function describedTrace() {
  return jsonl(
    { title: 'a described run', described: true },
    call('a', {}, 'ok', { sends: { kind: 'send', key: 'm1', to: 'b' } }),
    heard('b', 'hello', { delivers: 'm1' }),
    { type: 'end', status: 'passed' },
  )
}

/** Has `text` wherever a user or a model chooses the words. */
export function filledWith(text) {
  return jsonl(
    { title: text, file: text },
    start(text),
    call('peer', { to: text, message: `${text}!` }),
    heard(text, `${text}!`),
    asked(text, 0, { keep: 0, added: [user(text)], system: text, tools: [{ name: text }] }, text),
    { type: 'failure', text, stack: text },
    { type: 'end', status: 'failed' },
  )
}

/** Ten agents, of which three say "needle", one of them far into a long text. */
export function crowded() {
  const agents = Array.from({ length: 10 }, (_, index) => `agent-${index}`)
  return jsonl(
    { title: 'a crowded run' },
    agents.map((agent) => start(agent)),
    agents.map((agent) => said(agent, `hello from ${agent}`)),
    said('agent-0', 'a needle'),
    said('agent-5', `${'straw '.repeat(900)}needle${' straw'.repeat(50)} end of the stack`),
    said('agent-9', 'another Needle'),
    heard('agent-1', 'שלום world עולם'),
    call('agent-1', { message: 'אחת two שלוש' }),
    said('agent-2', '\u001b[31mred\u0007 \u202eevil'),
    asked('agent-3', 0, { keep: 0, added: [user('old one'), user('old two')] }, 'step A'),
    asked('agent-3', 1, { base: 0, keep: 0, added: [user('a summary')] }, 'step B'),
    { type: 'end', status: 'passed' },
  )
}

/** A lost message, and then more errors than the failure lists. */
export function noisy(fields = {}) {
  return jsonl(
    { title: 'a noisy run', ...fields },
    start('planner'),
    start('worker'),
    call('planner', { to: 'worker', message: 'ship it' }),
    Array.from({ length: 30 }, () => call('worker', {}, 'Error: no')).flat(),
    { type: 'failure', text: 'worker never shipped' },
    { type: 'end', status: 'failed' },
  )
}

/** 50,000 events, in which one call in each round never returns. */
export function huge() {
  const rounds = Array.from({ length: 6250 }, (_, round) => {
    const [agent, to] = [`agent-${round % 4}`, `agent-${(round + 1) % 4}`]
    return [
      { type: 'turn.start', agent },
      ...call(agent, { to, message: `job ${round}` }),
      ...call(agent, {}, null),
      heard(to, `job ${round}`),
      said(to, 'working'),
      said(to, `finished ${round}.`),
      { type: 'turn.end', agent, status: 'completed' },
    ]
  })
  return jsonl({ title: 'a long run' }, rounds.flat().slice(0, -1), { type: 'end', status: 'passed' })
}

/** A broker that reads a message and dies with it, while a rival of its own comes and goes. */
export function brokered() {
  const broker = (type, fields) => ({ type: `helper.${type}`, agent: 'broker', ...fields })
  return jsonl(
    { title: 'a broker loses it' },
    start('alice'),
    broker('start', { pid: 7, by: 'alice' }),
    broker('start', { pid: 8 }),
    broker('exit', { pid: 8, code: 0 }),
    broker('in', { peer: 'alice', text: 'hello\n', bytes: 6 }),
    broker('output', { stream: 'stderr', text: 'out of disk' }),
    broker('exit', { pid: 7, code: 1 }),
  )
}

/** One worker runs three tasks at once. The first ends, the second is killed, and then the third ends. */
export function pooled() {
  const of = (phase, type, fields = {}) => ({ type, agent: 'worker', session: `s${phase}`, ...fields })
  const exit = (phase, signal = null) => ({
    type: 'process.exit',
    agent: 'worker',
    phase,
    code: signal ? null : 0,
    signal,
    expected: true,
  })
  const finish = (phase) => [of(phase, 'turn.end', { status: 'completed' }), exit(phase)]
  return jsonl(
    { title: 'a pool' },
    [1, 2, 3].map((phase) => ({ ...start('worker', phase), args: [] })),
    of(3, 'hook', { name: 'SessionStart', outcome: 'blocked' }),
    [3, 1, 2].map((phase) => of(phase, 'turn.start', { phase, from: 'test' })),
    of(3, 'message.user', { source: 'user', text: 'task three' }),
    of(3, 'message.assistant', { text: 'did three' }),
    finish(1),
    { type: 'fault', agent: 'worker', kind: 'kill', phase: 2 },
    exit(2, 'SIGKILL'),
    finish(3),
    { type: 'end', status: 'passed' },
  )
}

/** What goes wrong around an agent: a daemon that a signal ends, a server that throws, a hook and a refused address. */
export function troubled() {
  const agent = 'worker'
  return jsonl(
    { title: 'שלום עולם > sends 3 (fast)' },
    start(agent),
    { type: 'helper.start', agent: 'daemon', pid: 7, isEstimate: true },
    { type: 'helper.exit', agent: 'daemon', pid: 7, signal: 'SIGSEGV', isCrash: true },
    { type: 'mcp.start', agent, server: 'notes', pid: 8 },
    { type: 'mcp.stderr', agent, server: 'notes', text: 'Error: no notes' },
    { type: 'mcp.exit', agent, server: 'notes', pid: 8, code: 1, expected: false },
    { type: 'error', agent, source: 'mcp', text: 'notes exited with code 1' },
    { type: 'network.refused', agent, method: 'TCP', address: 'example.test:443', harmless: false },
    { type: 'tool.result', agent, name: 'read', isError: false, text: `${'e '.repeat(20_000)}the end` },
    { type: 'failure', text: 'It went wrong' },
    { type: 'end', status: 'failed' },
  )
}
