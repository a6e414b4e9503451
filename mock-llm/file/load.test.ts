import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { scratchDir } from '../../test/support/scratch.ts'
import {
  disconnect,
  fault,
  httpError,
  loadScript,
  reasoning,
  refusal,
  repeat,
  reply,
  stall,
  startMockLlm,
  text,
  toolCall,
  when,
} from '../index.ts'
import { recordedModelOf } from '../script/recorded-model.ts'
import { setUp } from '../testing/client.ts'

const YAML = readFileSync(new URL('../testing/every-step.yaml', import.meta.url), 'utf8')
const JSON_TEXT = JSON.stringify({ $schema: 'script.v1.json', ...parse(YAML, { merge: true }) }, null, '\t')
const EVERY_STEP = [
  text('Grüße 👋'),
  text('two\nlines\n'),
  reply(reasoning('Hmm'), toolCall('read', { path: 'a.txt', limit: 10 }), stall()),
  text('Counted', { usage: { input: 150_000, output: 10, cacheRead: 1000 }, allowMismatch: true }),
  toolCall('read', '{"path": "a.t'),
  refusal('I cannot'),
  reply(text('Half'), httpError(529)),
  when('Review', toolCall('list', {}, { allowUnoffered: true })),
  when(/^a+$/i, text('no')),
  when({ side: 'title', headers: { 'x-team': /red/ } }, text('no')),
  repeat(httpError(429, { retryAfter: 0.5, message: 'Slow down', code: 'busy' }), { times: 2, optional: true }),
  disconnect({ afterChunks: 2, reset: true }),
  fault.contextOverflow(),
  fault.refused({ ms: 5 }),
  fault.unterminated(),
  fault.malformedJson(),
  fault.empty(),
  fault.length(text('no')),
  fault.contentType('text/html'),
  fault.slow({ firstTokenMs: 1, tokensPerSecond: 100 }, text('no')),
  fault.mix({ seed: 7 }, [3, text('no')], [1, httpError(500)]),
]

function save(name, content) {
  const path = join(scratchDir(), name)
  writeFileSync(path, content)
  return path
}

const utf16 = (content) => Buffer.from(content, 'utf16le')

test.for([
  ['clean', (content) => content],
  ['with a BOM', (content) => `\uFEFF${content}`],
  ['with CRLF', (content) => content.replaceAll('\n', '\r\n')],
  ['as UTF-16 LE with a BOM', (content) => utf16(`\uFEFF${content}`)],
  ['as UTF-16 BE with a BOM', (content) => utf16(`\uFEFF${content}`).swap16()],
])('a file saved %s gives what the builders give', async ([, encode]) => {
  expect(await loadScript(save('a.yaml', encode(YAML)))).toEqual(EVERY_STEP)
  expect(await loadScript(save('a.json', encode(JSON_TEXT)))).toEqual(EVERY_STEP)
})

test.for([
  ['Latin-1', Buffer.from('version: 1\n# café', 'latin1')],
  ['UTF-16 without a BOM', utf16('version: 1')],
  ['UTF-32', Buffer.from([0xff, 0xfe, 0, 0, 0x61, 0, 0, 0])],
])('a file in %s is refused', async ([, bytes]) => {
  const path = save('a.yaml', bytes)
  await expect(loadScript(path)).rejects.toThrow(`${path} is not UTF-8 text. Save it as UTF-8.`)
})

test("a file's model stays with its steps", async () => {
  const file = (provider) =>
    save('a.yaml', `version: 1\nmodel: { id: gpt-5.5, provider: ${provider} }\nsteps: [{ text: a }]`)

  expect(recordedModelOf([text('b'), ...(await loadScript(file('openai')))])).toEqual({
    id: 'gpt-5.5',
    provider: 'openai',
  })
  await expect(loadScript(file('OpenAI'))).rejects.toThrow('model.provider: expected one of openai, anthropic')
})

test('the sample has every fault', () => {
  expect([...YAML.matchAll(/fault: (\w+)/g)].map((match) => match[1]).sort()).toEqual(Object.keys(fault).sort())
})

test('a mock takes a path or a URL as its script, but no other string', async () => {
  const path = save('a.yml', YAML)
  for (const script of [path, pathToFileURL(path)]) expect(await (await setUp(script)).ask('hi')).toBe('Grüße 👋')
  await expect(startMockLlm({ script: 'hi' })).rejects.toThrow("Write it as [text('hi')]")
  await expect(startMockLlm({ script: `${path}.json` })).rejects.toThrow('does not exist')
  await expect(loadScript('a.txt')).rejects.toThrow('ends in .json, .yaml or .yml')
})

test.for([
  ['- text: 1.10', '3:9: steps[0].text: expected a string, but got the number 1.10. Put it in quotes: "1.10".'],
  ['- text: true', '3:9: steps[0].text: expected a string, but got true.'],
  ['- text:', '3:8: steps[0].text: expected a string, but got nothing.'],
  ['- text: Fixed in #3', "3:9: steps[0].text: expected a space after # in a comment, but got '#3'"],
  ['- text: &nbsp; hi', '3:16: steps[0].text: expected an alias for the anchor &nbsp;'],
  ['- text: *bold*', '3:9: steps[0].text: expected an anchor &bold*'],
  ['- text: !important hi', '3:9: expected valid YAML. Unresolved tag'],
  ['- text: Note: hi', '3:9: expected valid YAML.'],
  ['- text: a\n  text: b', "4:3: steps[0].text: expected each key once, but got 'text' again."],
  ['- text: a\n---\n- b', '4:1: expected one YAML document'],
  ['- hi', `3:3: steps[0]: expected a step with one of the keys text, `],
  ['- txt: hi', "when, repeat, but got { txt: 'hi' }."],
  [
    '- toolCall: a\n  arg: {}',
    "4:3: steps[0].arg: expected a mapping with the keys toolCall, args, rawArgs, allowUnoffered, usage, but got the key 'arg'",
  ],
  ['- toolCall: a\n  args: [1]', '4:9: steps[0].args: expected a mapping of arguments'],
  ['- toolCall: a\n  args: { v: 1.10 }', '4:14: steps[0].args.v: expected a number that is sent as it is written'],
  ['- toolCall: a\n  args: { v: hi, you }', '4:18: steps[0].args.you: expected a value.'],
  ['- httpError: 200', '3:14: steps[0].httpError: expected an integer from 400 to 599, but got the number 200.'],
  ['- when: a', '3:3: steps[0].steps: expected a list of steps, at least one, but got nothing.'],
  [
    '- when: { regex: ( }\n  steps: [text: a]',
    '3:18: steps[0].when.regex: expected a regular expression (Unterminated',
  ],
  ['- when: { model: 4.10 }\n  steps: [text: a]', '3:18: steps[0].when.model: expected a string or { regex }'],
  ['- fault: slo', '3:10: steps[0].fault: expected one of contextOverflow, refused'],
  ['- fault: length\n  step: { text: 1 }', '4:17: steps[0].step.text: expected a string'],
  ['- repeat: { text: a }\n- text: b', '4:3: steps[1]: expected no step after'],
  ['- repeat:\n    reply: [stall: true, text: a]', '4:13: steps[0].repeat.reply[0]: expected text()'],
  ['- &a { repeat: *a }', '3:16: steps[0].repeat: expected *a to lie outside'],
  ['- { toolCall: a, args: {}, rawArgs: b }', 'steps[0].rawArgs: expected no rawArgs beside args'],
  ['- { text: a, usage: { input: 1.5 } }', 'steps[0].usage.input: expected a whole number of tokens'],
  [`- ${'['.repeat(120)}${']'.repeat(120)}`, 'expected at most 100 levels'],
])('the steps %j are refused', async ([steps, message]) => {
  await expect(loadScript(save('a.yaml', `version: 1\nsteps:\n${steps}\n`))).rejects.toThrow(message)
})

const BOMB = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')

test.for([
  [
    'a.yaml',
    '',
    '1:1: expected a mapping with the keys $schema, version, model, placeholders, steps, but got nothing.',
  ],
  ['a.yaml', 'steps: []', '1:1: version: expected the number 1, but got nothing.'],
  ['a.yaml', 'version: 2\nturns: []', '1:10: version: expected 1, but got 2. Upgrade agent-troupe'],
  [
    'a.yaml',
    'version:\u00A01\nsteps: []',
    '1:1: expected valid YAML. Implicit keys need to be on a single line. The line has a no-break',
  ],
  ['a.json', '```json\n{}', '1:1: expected valid JSON, but got "`". Remove the Markdown fence.'],
  ['a.json', '// hi\n{}', '1:1: expected valid JSON, but got "/". JSON has no comments'],
  ['a.yaml', '%YAML 1.1\n---\nversion: 1', '1:1: expected YAML 1.2'],
  ['a.yaml', `a0: &a0 []\n${BOMB}`, '19:18: a18[1]: expected aliases to add at most 1 MB'],
  ['a.json', '{"version": 1,\n"steps": [{"text": 1}]}', '2:20: steps[0].text: expected a string'],
  ['a.json', '{"version": 1,\n"version": 1}', '2:1: version: expected each key once'],
  ['a.json', '{"version": 1,\n"steps": [1,]}', '2:13: expected valid JSON, but got "]". Remove the comma'],
  ['a.json', '{"version": 1\n"steps": []}', `2:1: expected valid JSON, but got "\\"". Expected ','`],
  ['a.json', '{"version": 1', '1:14: expected valid JSON, but got the end of the file'],
  ['a.json', '{"args": [12345678901234567890]}', '1:11: args[0]: expected a number that is sent as it is written'],
])('mistake %# names its file and place', async ([name, content, message]) => {
  const path = save(name, content)
  await expect(loadScript(path)).rejects.toThrow(`${path}:${message}`)
})
