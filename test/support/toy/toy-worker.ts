// The smallest agent CLI: `toy [--flag ...] [prompt]`, with the prompt on stdin if it is no argument. It has one tool.
// With `--stay`, each line of stdin is a prompt.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, readFileSync } from 'node:fs'
import { flushCompileCache } from 'node:module'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'

flushCompileCache()
const args = process.argv.slice(2)
if (args.includes('--version')) {
  console.log('toy 1.0')
  process.exit()
}
if (args.includes('--refuse')) {
  console.error('unknown flag')
  process.exit(2)
}
const { LLM_URL, LOG } = process.env
const messages = []
const log = (event) => LOG && appendFileSync(LOG, `${JSON.stringify({ ...event, raw: 'logged', time: Date.now() })}\n`)
const tools = [{ type: 'function', function: { name: 'env' } }]

if (args.includes('--stay')) {
  await setTimeout(Number(process.env.BOOT_MS ?? 0))
  for await (const line of createInterface({ input: process.stdin })) {
    // A hook, and then a timer.
    if (process.env.HOOK) await once(spawn('sh', ['-c', process.env.HOOK], { stdio: 'ignore' }), 'exit')
    await setTimeout(Number(process.env.DELAY_MS ?? 0))
    await runTurn(line)
  }
} else await runTurn(args.find((arg) => !arg.startsWith('-')) ?? readFileSync(0, 'utf8').trim())

async function runTurn(text) {
  messages.push({ role: 'user', content: text })
  log({ type: 'message.user', source: 'user', text })
  for (;;) {
    const body = JSON.stringify({ model: 'toy', messages, tools })
    const { choices } = await (await fetch(`${LLM_URL}/chat/completions`, { method: 'POST', body })).json()
    if (!choices) process.exit(3)
    const [{ message }] = choices
    const [call] = message.tool_calls ?? []
    messages.push(message)
    if (!call) {
      log({ type: 'message.assistant', text: message.content })
      return console.log(`${process.pid} says ${message.content}`)
    }
    const content = JSON.stringify(process.env)
    log({ type: 'tool.call', name: 'env', args: {}, callId: call.id })
    log({ type: 'tool.result', name: 'env', text: content, isError: false, callId: call.id })
    messages.push({ role: 'tool', tool_call_id: call.id, content })
  }
}
