// The smallest agent that the driver can run: a model loop, a few tools and a log. It boots in a fraction of a second.
import { spawn } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { flushCompileCache } from 'node:module'
import { connectToDriver } from '../../../src/scenario/connect.ts'

// Node would write the cache at a normal exit, but a toy is ended by a signal.
flushCompileCache()

const { LLM_URL, LOG, BOOT } = process.env
let session = process.env.SESSION
const messages = []
let queue = Promise.resolve()
let abort = new AbortController()

const tools = {
  echo: ({ text }) => text,
  env: () => JSON.stringify(process.env),
  print: ({ text, times = 1, stream = 'stdout' }) => {
    for (let i = 0; i < times; i++) process[stream].write(text)
    return new Promise((resolve) => process[stream].write('', () => resolve('printed')))
  },
  crash: ({ code = 1 }) => {
    console.error('Error: the toy broke')
    process.exit(code)
  },
  crashNext: () => void setImmediate(tools.crash, {}),
  hang: () => new Promise(() => {}),
  ignoreSigterm: () => void process.on('SIGTERM', () => {}),
  // Starts a turn that no prompt asked for, as a plugin does.
  wake: ({ text }) => void enqueue(text, 'peer'),
  load: async ({ module, args }) => (await import(module)).run(args),
  // Resolves with the first line that the program prints.
  run: ({ args, options }) => {
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'], ...options })
    return new Promise((resolve) => child.stdout.once('data', (data) => resolve(String(data).trim())))
  },
}

const offered = Object.keys(tools).map((name) => ({ type: 'function', function: { name } }))

function record(fields) {
  const event = { ...fields, session }
  appendFileSync(LOG, `${JSON.stringify({ ...event, time: Date.now() })}\n`)
  driver.record.asEvent(event)
}

function enqueue(text, source) {
  queue = queue.then(async () => {
    abort = new AbortController()
    record({ type: 'turn.start' })
    record({ type: 'message.user', text, source })
    messages.push({ role: 'user', content: text })
    try {
      while (await step());
      record({ type: 'turn.end', status: 'completed' })
    } catch (error) {
      record({ type: 'turn.end', status: abort.signal.aborted ? 'interrupted' : 'failed', error: error.message })
    }
  })
}

async function step() {
  const body = JSON.stringify({ model: 'toy', messages, tools: offered })
  const answer = await (
    await fetch(`${LLM_URL}/chat/completions`, { method: 'POST', body, signal: abort.signal })
  ).json()
  if (answer.error) throw new Error(answer.error.message)
  const [{ message }] = answer.choices
  messages.push(message)
  if (message.content) record({ type: 'message.assistant', text: message.content })
  for (const { id: callId, function: call } of message.tool_calls ?? []) {
    const args = JSON.parse(call.arguments)
    record({ type: 'tool.call', name: call.name, args, callId })
    const text = String(await tools[call.name](args))
    record({ type: 'tool.result', name: call.name, text, isError: false, callId })
    messages.push({ role: 'tool', tool_call_id: callId, content: text })
  }
  return message.tool_calls?.length > 0
}

if (BOOT === 'crash') tools.crash({})

const driver = connectToDriver({
  native: () => ({ pid: process.pid }),
  methods: {
    open: () => (BOOT === 'hang' ? tools.hang() : undefined),
    prompt: (text) => enqueue(text, 'user'),
    callTool: async (name, args) => ({ text: String(await tools[name](args)), isError: false }),
    async idle() {
      for (let seen: unknown; seen !== queue; await seen) seen = queue
    },
    sync() {},
    newSession(id) {
      session = id
      messages.length = 0
    },
    interrupt: () => abort.abort(),
  },
})
