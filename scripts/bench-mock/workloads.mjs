// Each workload gives the body of its nth request. No two requests are the same.
const prose = (length, salt) =>
  `Line ${salt} of "a file", with some words in it.\n`.repeat(length / 40).slice(0, length)
const body = (messages, tools) => JSON.stringify({ model: 'gpt-4o', stream: true, messages, tools })
const question = (n) => ({ role: 'user', content: `Question ${n}` })

const tools = Array.from({ length: 25 }, (_, n) => ({
  type: 'function',
  function: {
    name: `tool_${n}`,
    description: prose(700, n),
    parameters: {
      type: 'object',
      properties: { path: { type: 'string', description: prose(120, n) } },
      required: ['path'],
    },
  },
}))

function toolRound(n, resultLength) {
  const call = { id: `id_${n}`, type: 'function', function: { name: 'tool_1', arguments: `{"path":"src/${n}.ts"}` } }
  return [
    { role: 'assistant', content: null, tool_calls: [call] },
    { role: 'tool', tool_call_id: call.id, content: prose(resultLength, n) },
  ]
}

const system = { role: 'system', content: prose(8000, 0) }
const history = [system, question(0), ...Array.from({ length: 60 }, (_, n) => toolRound(n, 2400)).flat()]

export const workloads = {
  small: (n) => body([question(n)]),
  // What an agent sends: a system prompt, 25 tools, 60 tool rounds and a new question.
  large: (n) => body([...history, question(n)], tools),
  // As much, of which nothing repeats.
  unique: (n) => body([{ role: 'user', content: `Question ${n} ${prose(186_000, n)}` }]),
}

/** A conversation that each request repeats whole. A reminder is a last message that is never sent again. */
export function conversation({ hasReminder }) {
  const messages = [system]
  return (n) => {
    messages.push(question(n))
    const request = body(hasReminder ? [...messages, question(`of turn ${n} alone`)] : messages, tools)
    messages.push({ role: 'assistant', content: prose(200, n) })
    return request
  }
}
