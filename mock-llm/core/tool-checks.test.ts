import { expect, onTestFinished, test, vi } from 'vitest'
import { fault, gate, repeat, reply, text, toolCall } from '../index.ts'
import { setUp } from '../testing/client.ts'

const OBJECT = { type: 'object' }
const hi = { role: 'user', content: 'hi' }

/** For each format, a request that offers tools with these names. */
const FORMATS = {
  chat: (names, parameters = OBJECT) => [
    { model: 'm', messages: [hi], tools: names.map((name) => ({ type: 'function', function: { name, parameters } })) },
    '/chat/completions',
  ],
  responses: (names, parameters = OBJECT) => [
    { model: 'm', input: [hi], tools: names.map((name) => ({ type: 'function', name, parameters })) },
    '/responses',
  ],
  anthropic: (names, parameters = OBJECT) => [
    { model: 'm', messages: [hi], tools: names.map((name) => ({ name, input_schema: parameters })) },
    '/messages',
  ],
  gemini: (names, parameters = OBJECT) => [
    {
      contents: { parts: { text: 'hi' } },
      tools: { functionDeclarations: names.map((name) => ({ name, parameters })) },
    },
    '/models/m:generateContent',
  ],
}

/** Sends one request to a strict mock, and gives its failure or 'passed'. */
async function verdictOf(step, [body, path], extra = {}, options = {}) {
  const { llm, post, events } = await setUp([step], { strict: true, ...options })
  const { status } = await post({ ...body, ...extra }, path)
  const failure = events.find(({ type }) => type === 'failure')
  expect([status, llm.requests.length]).toEqual([failure ? 400 : 200, 1])
  return failure?.error.message ?? 'passed'
}

test('a call of a tool that was not offered shows the offer and the nearest name', async () => {
  expect(await verdictOf(toolCall('save'), FORMATS.chat(['bash', 'mcp__notes__save', 'wave']))).toMatchInlineSnapshot(`
    "The mock LLM has a script that calls the tool 'save', which the request did not offer.
    The nearest name is 'mcp__notes__save'.

    requests[0]:  POST /chat/completions, model 'm'
    User text:    'hi'
    Tools:        bash, mcp__notes__save, wave

    Check the name, and that the plugin registered the tool. If the test means it, write toolCall('save', args, { allowUnoffered: true })."
  `)
})

test.for(Object.keys(FORMATS))('in %s, only a tool on offer may be called', async (format) => {
  const request = FORMATS[format](['read', 'write'])
  expect(await verdictOf(toolCall('write'), request)).toBe('passed')
  expect(await verdictOf(toolCall('wirte'), request)).toContain("The nearest name is 'write'.")
  expect(await verdictOf(toolCall('a b'), request)).toContain("A tool's name must have")
  expect(await verdictOf(toolCall('a b', {}, { allowUnoffered: true }), request)).toBe('passed')
})

test.for([
  ['a reply', reply(text('a'), toolCall('read'), toolCall('nope'))],
  ['a function', () => toolCall('nope')],
  ['a fault', fault.length(toolCall('nope'))],
  ['a mix', fault.mix({ seed: 1 }, [1, toolCall('nope')])],
  ['a gate', ((held) => held.release() ?? held)(gate(toolCall('nope')))],
])('a call inside %s is checked', async ([, step]) => {
  expect(await verdictOf(step, FORMATS.chat(['read']))).toContain("calls the tool 'nope'")
})

test.for([
  ['chat', { tool_choice: 'none' }],
  ['responses', { tool_choice: 'none' }],
  ['anthropic', { tool_choice: { type: 'none' } }],
  ['gemini', { toolConfig: { functionCallingConfig: { mode: 'NONE' } } }],
])('in %s, %j takes back the offer', async ([format, extra]) => {
  expect(await verdictOf(toolCall('read'), FORMATS[format](['read']), extra)).toContain('to call no tool')
})

const inNamespace = (name, tool) => ({ type: 'namespace', name, tools: [{ type: 'function', name: tool }] })
const added = (type, ...tools) => ({ input: [{ type, tools }, hi] })
const codeTool = { type: 'custom', name: 'exec', description: 'declare const tools: { run(args: object) }' }
const toolSearch = { name: 'ToolSearch', input_schema: OBJECT }
const addition = { type: 'tool_addition', tool: { type: 'tool_definition', definition: { name: 'late' } } }

test.for([
  ['chat', 'patch', { tools: [{ type: 'custom', custom: { name: 'patch' } }] }],
  [
    'chat',
    'late',
    {
      tools: [{ type: 'function', function: { name: 'tool_search' } }],
      messages: [{ role: 'user', content: '- "late"' }],
    },
  ],
  ['responses', 'patch', { tools: [{ type: 'custom', name: 'patch' }] }],
  ['responses', 'local_shell', { tools: [{ type: 'local_shell' }] }],
  ['responses', `notes__${'a'.repeat(128)}`, { tools: [inNamespace('notes', 'a'.repeat(128))] }],
  ['responses', 'wait', added('additional_tools', inNamespace('functions', 'wait'))],
  ['responses', 'notes__add', added('tool_search_output', inNamespace('notes', 'add'))],
  ['responses', 'run', added('additional_tools', codeTool)],
  ['anthropic', 'bash', { tools: [{ type: 'bash_20250124', name: 'bash' }] }],
  ['anthropic', 'late', { tools: [{ name: 'late', input_schema: OBJECT, defer_loading: true }] }],
  ['anthropic', 'late', { tools: [toolSearch], system: 'These tools are deferred:\nlate' }],
  ['anthropic', 'late', { messages: [hi, { role: 'system', content: [addition] }] }],
])('in %s, %s is offered by %j, and no other tool is', async ([format, name, extra]) => {
  expect(await verdictOf(toolCall(name, { input: '' }), FORMATS[format]([]), extra)).toBe('passed')
  expect(await verdictOf(toolCall('other'), FORMATS[format]([]), extra)).toContain('did not offer')
})

test.for([
  ['responses', { tools: [{ type: 'tool_search' }] }],
  ['responses', { prompt: { id: 'pmpt_1' } }],
  ['anthropic', { tools: [{ type: 'mcp_toolset' }, { type: 'mcp_toolset' }] }],
  ['gemini', { cachedContent: 'cachedContents/1' }],
  ['gemini', { tools: [{ computerUse: {} }] }],
])('in %s, %j may offer any tool', async ([format, extra]) => {
  expect(await verdictOf(toolCall('other'), FORMATS[format]([]), extra)).toBe('passed')
})

test.for([
  ['chat', ['a-B_1', 'a'.repeat(64)], ['notes.add', 'a b', 'é', '', 'a'.repeat(65)]],
  ['responses', ['a'.repeat(128)], ['notes/add', 'a'.repeat(129)]],
  ['anthropic', ['1a', 'a'.repeat(128)], ['notes.add', 'a'.repeat(129)]],
  ['gemini', ['notes.add:v-1', '_'.repeat(128)], ['1a', 'a b', 'a'.repeat(129)]],
])('%s has its own rule for names', async ([format, good, bad]) => {
  expect(await verdictOf(text('hi'), FORMATS[format](good))).toBe('passed')
  for (const name of bad) expect(await verdictOf(text('hi'), FORMATS[format]([name]))).toContain('name must have')
  expect(await verdictOf(text('hi'), FORMATS[format](bad), {}, { allowInvalidTools: true })).toBe('passed')
})

test.for(Object.keys(FORMATS))("in %s, a tool's schema has to describe an object", async (format) => {
  const bare = { path: { type: 'string' } }
  expect(await verdictOf(text('hi'), FORMATS[format](['read'], bare))).toContain("with type: 'object'")
  expect(await verdictOf(text('hi'), FORMATS[format](['read'], {}))).toBe('passed')
})

const having = (a) => ({ ...OBJECT, properties: { a } })

test.for([
  ['oneOf at the top level', { ...OBJECT, oneOf: [OBJECT] }, 'chat responses anthropic'],
  ['not at the top level', { ...OBJECT, not: OBJECT }, 'chat responses'],
  ['properties.a.anyOf.0: an array must have items', having({ anyOf: [{ type: 'array' }] }), 'chat responses gemini'],
  ["'str' is no type", having({ type: 'str' }), 'chat responses anthropic'],
  ['required must be a list', having({ type: 'string', required: true }), 'chat responses anthropic'],
  ["unlike 'filter[id]'", { ...OBJECT, properties: { 'filter[id]': {} } }, 'anthropic'],
  ['Use prefixItems', having({ type: 'array', items: [OBJECT] }), 'anthropic'],
  ['const is not allowed', having({ const: 1 }), 'gemini'],
  ['a list of types', having({ type: ['string', 'null'] }), 'gemini'],
  [
    'nothing, for names that are keywords',
    having({ properties: { type: {}, required: {}, const: {}, 'a b': {} } }),
    '',
  ],
])('a schema is refused with "%s" only by the providers that refuse it', async ([reason, schema, refusing]) => {
  for (const [format, request] of Object.entries(FORMATS)) {
    const verdict = await verdictOf(text('hi'), request(['read'], schema))
    expect(verdict, format).toContain(refusing.includes(format) ? reason : 'passed')
  }
})

test('gemini takes any JSON Schema as parametersJsonSchema', async () => {
  const tools = [{ functionDeclarations: [{ name: 'read', parametersJsonSchema: having({ const: 1 }) }] }]
  expect(await verdictOf(text('hi'), FORMATS.gemini([]), { tools })).toBe('passed')
})

test.for(['anthropic', 'gemini'])('%s refuses two tools with one name', async (format) => {
  expect(await verdictOf(text('hi'), FORMATS[format](['read', 'read']))).toContain('Two tools have this name.')
})

test('without strict, each problem is one warning and the script goes on', async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => stderr.mockRestore())
  const { llm, post } = await setUp([repeat(toolCall('nope'))], { strict: false })
  for (const _ of [1, 2]) expect((await post(...FORMATS.chat(['a.b']))).status).toBe(200)
  expect(stderr.mock.calls.flat()).toEqual([
    expect.stringMatching(/^agent-troupe warning: .* the tool 'a.b'/),
    expect.stringMatching(/^agent-troupe warning: .* the tool 'nope'/),
  ])
  llm.verify()
})

test('strict is the default', async () => {
  expect(await verdictOf(toolCall('nope'), FORMATS.chat([]), {}, { strict: undefined })).toContain('offered no tools')
})
