// A one-shot agent. It reads stdin to its end, sends its last argument to the model, and prints the answer.
import { readFileSync } from 'node:fs'

const content = process.argv.at(-1) + readFileSync(0, 'utf8')
const body = JSON.stringify({ model: 'm', messages: [{ role: 'user', content }] })
const response = await fetch(`${process.env.OPENAI_BASE_URL}/chat/completions`, { method: 'POST', body })
if (response.ok) process.stdout.write((await response.json()).choices[0].message.content)
else if (response.status !== 429) throw new Error(`The model said ${response.status}`)
