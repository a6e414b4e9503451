// What each provider is documented or reported to refuse. It shares no code with live mode, which it is there to check.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { startMockLlm } from '../../mock-llm/index.ts'

const words = (list) => list.split(' ')
const CHAT = words(
  'model messages tools tool_choice stream stream_options temperature top_p stop n response_format reasoning_effort max_completion_tokens parallel_tool_calls service_tier user',
)
const FIELDS = {
  'openai chat': [
    ...CHAT,
    ...words(
      'store metadata seed verbosity prompt_cache_key prompt_cache_retention presence_penalty frequency_penalty',
    ),
  ],
  'openai responses': words(
    'model input instructions tools tool_choice parallel_tool_calls stream stream_options store include reasoning text max_output_tokens metadata client_metadata prompt_cache_key prompt_cache_retention prompt_cache_options previous_response_id service_tier truncation context_management safety_identifier temperature top_p',
  ),
  'anthropic messages': words(
    'model messages system tools tool_choice stream max_tokens metadata thinking output_config cache_control context_management stop_sequences temperature top_p top_k service_tier',
  ),
  'google chat': [...CHAT, 'max_tokens', 'extra_body'],
  'google gemini': words('contents systemInstruction tools toolConfig generationConfig safetySettings cachedContent'),
}
const FORMATS = {
  openai: ['chat', 'responses'],
  anthropic: ['chat', 'messages'],
  deepseek: ['chat', 'responses', 'messages'],
  google: ['chat', 'gemini'],
  openrouter: ['chat', 'responses', 'messages'],
}

const firstCalls = ({ messages }) => messages.flatMap(({ tool_calls }) => tool_calls?.[0] ?? [])
const isNewClaude = (model) => /opus-4-[78]|-5(-\d)?$/.test(model) && !/-4-5/.test(model)

function* claudeRefusals({ model, max_tokens, thinking, temperature = 1, top_p, top_k, output_config }) {
  if (max_tokens > (isNewClaude(model) ? 128_000 : 64_000)) yield `max_tokens: ${max_tokens} is over the limit`
  if (thinking?.type === 'enabled' && !thinking.budget_tokens) yield 'thinking.budget_tokens is required'
  if (thinking?.type === 'enabled' && isNewClaude(model)) yield 'thinking.type.enabled is not supported'
  if (thinking?.type === 'adaptive' && /-4-5/.test(model)) yield 'adaptive thinking is not supported'
  if ((temperature !== 1 || top_p || top_k) && isNewClaude(model)) yield 'sampling settings are not supported'
  if (output_config?.effort && /(sonnet|haiku)-4-5/.test(model)) yield 'effort is not supported'
}

const RULES = {
  *'openai chat'({ model, tools, reasoning_effort = /^gpt-5\.[45]/.test(model) ? 'none' : 'medium' }) {
    if (tools && /^gpt-(5\.[4-9]|6)/.test(model) && reasoning_effort !== 'none') yield 'tools need the effort none'
  },
  *'openai responses'({ temperature = 1, top_p = 1, reasoning }) {
    if ((temperature !== 1 || top_p !== 1) && reasoning?.effort !== 'none')
      yield 'sampling settings need the effort none'
  },
  'anthropic chat': claudeRefusals,
  *'anthropic messages'(body) {
    if (!body.max_tokens) yield 'max_tokens is required'
    yield* claudeRefusals(body)
  },
  *'deepseek chat'({ messages, thinking }) {
    const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'))
    const lacksReasoning = turn.some((message) => message.tool_calls && message.reasoning_content === undefined)
    if (lacksReasoning && thinking?.type !== 'disabled') yield 'reasoning_content must be passed back'
  },
  *'google chat'(body) {
    const isUnsigned = firstCalls(body).some((call) => !call.extra_content?.google?.thought_signature)
    if (isUnsigned && body.model.startsWith('gemini-3')) yield 'a function call is missing a thought_signature'
  },
  *'google gemini'({ generationConfig }, path) {
    const { thinkingLevel, thinkingBudget } = generationConfig?.thinkingConfig ?? {}
    if (thinkingLevel && thinkingBudget !== undefined) yield 'a thinking level and a budget exclude each other'
    if (thinkingLevel && path.includes('gemini-2.5')) yield 'a thinking level is not supported'
  },
}

export function refusalsOf(provider, path, body) {
  const format = /chat|responses|messages/.exec(path)?.[0] ?? 'gemini'
  if (!FORMATS[provider].includes(format)) return [`there is no route ${path}`]
  const route = `${provider} ${format}`
  const unknown = Object.keys(body).filter((name) => FIELDS[route] && !FIELDS[route].includes(name))
  return [...unknown.map((name) => `unknown field ${name}`), ...(RULES[route]?.(body, path) ?? [])]
}

/** Plays one provider. Behind its rules stands a strict mock, which also checks signatures and the pairing of calls. */
export async function startStandIn(provider, script) {
  const llm = await startMockLlm({ name: provider, script, strict: true })
  const refused = []
  const server = createServer(async (request, response) => {
    const body = await json(request)
    const reasons = refusalsOf(provider, request.url, body)
    refused.push(...reasons)
    const answer =
      reasons.length > 0
        ? Response.json({ error: { message: reasons.join('; ') } }, { status: 400 })
        : await fetch(llm.url + request.url, { method: 'POST', body: JSON.stringify(body) })
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(await answer.text())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close().closeAllConnections()
    return llm.close()
  })
  return { url: `http://127.0.0.1:${server.address().port}`, llm, refused }
}
