// The agent's process with `mode: 'print'`. It stands between the test and `gemini --acp`, which only boots and lists
// what it has loaded, and gives each prompt to a run of Gemini CLI's non-interactive mode in its place.
// Usage: print-runner <folder of the session logs> <command line of gemini --acp>
import { type ChildProcess, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { globSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { parseJsonLine } from '../../base/json-lines.ts'

interface Message {
  id?: string | number
  method?: string
  params?: { sessionId?: string; prompt?: { text: string }[] }
  result?: { sessionId?: string }
}

/** A line of `--output-format=stream-json`. */
interface Line {
  type: string
  role?: string
  content?: string
  tool_id?: string
  tool_name?: string
  parameters?: object
  error?: { message?: string }
}

const KEPT_STDERR = 2000

const [logDir = '', command = '', ...args] = process.argv.slice(2)
const acp = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] })
/** The session of the runs, and that of the process behind us. Two processes must not write one log. */
let [session, acpSession] = ['', '']
let running: ChildProcess | undefined
let isStopping = false

acp.on('exit', (code) => isStopping || process.exit(code ?? 1))
process.once('SIGTERM', stop)

createInterface({ input: acp.stdout }).on('line', (line) => {
  const message = parseJsonLine<Message>(line)
  acpSession = message?.result?.sessionId ?? acpSession
  console.log(acpSession ? line.replaceAll(`"sessionId":"${acpSession}"`, `"sessionId":"${session}"`) : line)
})
createInterface({ input: process.stdin })
  .on('line', (line) => onMessage(JSON.parse(line)))
  .on('close', stop)

function onMessage(message: Message): void {
  const { id, method, params = {} } = message
  const text = params.prompt?.map((block) => block.text).join('')
  if (text !== undefined && text !== '/extensions list') return void run(text).then((answer) => send({ id, ...answer }))
  if (method === 'session/cancel') return void running?.kill()
  const opens = method === 'session/new' || method === 'session/load'
  if (opens) session = params.sessionId ?? randomUUID()
  const forAcp = opens
    ? { ...message, method: 'session/new', params: { ...params, sessionId: undefined } }
    : { ...message, ...(params.sessionId && { params: { ...params, sessionId: acpSession } }) }
  acp.stdin.write(`${JSON.stringify(forAcp)}\n`)
}

async function run(text: string): Promise<object> {
  const own = [`${canResume() ? '--resume' : '--session-id'}=${session}`, '--output-format=stream-json']
  const child = spawn(
    command,
    args.flatMap((arg) => (arg === '--acp' ? own : arg)),
  )
  running = child
  let stderr = ''
  let reason: string | undefined
  child.stdin.on('error', () => {}).end(text)
  child.stderr.setEncoding('utf8').on('data', (chunk) => {
    stderr = (stderr + chunk).slice(-KEPT_STDERR)
    process.stderr.write(chunk)
  })
  createInterface({ input: child.stdout }).on('line', (json) => {
    const line = parseJsonLine<Line>(json)
    if (line?.type === 'result') reason = line.error?.message
    const update = line && toUpdate(line)
    if (update) send({ method: 'session/update', params: { sessionId: session, update } })
  })
  const [code, signal] = await once(child, 'close')
  running = undefined
  if (child.killed) return { result: { stopReason: 'cancelled' } }
  if (code === 0) return { result: { stopReason: 'end_turn' } }
  return { error: { code: -32603, message: `Gemini CLI ended with ${signal ?? `code ${code}`}: ${reason ?? stderr}` } }
}

// Gemini CLI neither resumes a session in which its model has said nothing, nor starts it again.
function canResume(): boolean {
  const logs = globSync(`*/chats/*-${session.slice(0, 8)}.jsonl`, { cwd: logDir }).map((file) => join(logDir, file))
  if (logs.some((file) => readFileSync(file, 'utf8').includes('"type":"gemini"'))) return true
  for (const file of logs) rmSync(file)
  return false
}

function toUpdate({ type, role, content: text, tool_id, tool_name, parameters }: Line): object | undefined {
  if (type === 'tool_use')
    return {
      sessionUpdate: 'tool_call',
      toolCallId: tool_id,
      title: tool_name,
      rawInput: parameters,
      status: 'in_progress',
    }
  if (type !== 'message' || role !== 'assistant') return undefined
  return { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } }
}

function send(message: object): void {
  console.log(JSON.stringify({ jsonrpc: '2.0', ...message }))
}

async function stop(): Promise<void> {
  isStopping = true
  // It would run the SessionEnd hooks for a session that the test never had.
  acp.kill('SIGKILL')
  if (running?.kill()) await once(running, 'close')
  process.exit(0)
}
