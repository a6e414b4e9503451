// Usage: one-turn.mjs <host> <options as JSON>. A test of one turn. It prints that turn's milliseconds.
import { createTroupe } from 'agent-troupe'
import { text } from 'agent-troupe/mock-llm'

const [name, options] = process.argv.slice(2)
const [entry, version] = name.split('-v')
const create = (await import(`agent-troupe/${entry}`))[entry.replace(/-(\w)/, (_, letter) => letter.toUpperCase())]
const host = create({ ...JSON.parse(options), ...(version && { version: Number(version) }) })
const troupe = await createTroupe()
try {
  const { agent } = await troupe.spawn({ agent: { host, script: [text('Hello')] } })
  const started = performance.now()
  await agent.prompt('Say hello')
  console.log(performance.now() - started)
} finally {
  await troupe.close()
}
