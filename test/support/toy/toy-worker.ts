// The smallest agent CLI: `toy [--flag ...] [prompt]`, with the prompt on stdin if it is no argument. It has one tool.
import { appendFileSync, readFileSync } from 'node:fs'
import { flushCompileCache } from 'node:module'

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
const text = args.find((arg) => !arg.startsWith('-')) ?? readFileSync(0, 'utf8').trim()
const messages = [{ role: 'user', content: text }]
const log = (event) => LOG && appendFileSync(LOG, `${JSON.stringify({ ...event, raw: 'logged', time: Date.now() })}\n`)
const tools = [{ type: 'function', function: { name: 'env' } }]

log({ type: 'message.user', source: 'user', text })
for (;;) {
  const body = JSON.stringify({ model: 'toy', messages, tools })
  const { choices } = await (await fetch(`${LLM_URL}/chat/completions`, { method: 'POST', body })).json()
  if (!choices) process.exit(3)
  const [{ message }] = choices
  const [call] = message.tool_calls ?? []
  if (!call) {
    log({ type: 'message.assistant', text: message.content })
    console.log(`${process.pid} says ${message.content}`)
    break
  }
  const content = JSON.stringify(process.env)
  log({ type: 'tool.call', name: 'env', args: {}, callId: call.id })
  log({ type: 'tool.result', name: 'env', text: content, isError: false, callId: call.id })
  messages.push(message, { role: 'tool', tool_call_id: call.id, content })
}
