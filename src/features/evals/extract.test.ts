import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { extractEvents } from './extract.ts'

const events = [{ type: 'tool.call', name: 'say', args: { text: 'a "] } ``` \\', more: [{ type: 'inner' }] } }]
const json = JSON.stringify(events)

test.for([
  ['bare output', json],
  ['a fence', `\`\`\`json\n${JSON.stringify(events, null, 2)}\n\`\`\``],
  ['prose with brackets and quotes', `See [1] and {this, "or [that: ${json} Done :-] []`],
  ['an object', `Here: {"events": ${json}, "note": "x"}`],
  ['an object with another key', `{"steps": 1, "trace": ${json}}`],
  ['the last field of an object', `{"draft": [{"type": "tool.call"}], "final": ${json}}`],
  ['the field events, wherever it stands', `{"events": ${json}, "example": [{"type": "tool.call"}]}`],
  ['the last of two', `Like [{"type": "tool.call"}], so: ${json}`],
  ['prose that goes on to quote a schema', `${json} Its arguments are [{"type": "string"}].`],
])('events are found in %s', ([, response]) => {
  expect(extractEvents(response)).toEqual(events)
})

test.for([
  '',
  'I would plan first.',
  '[]',
  '["plan"]',
  '[{"name": "plan"}]',
  '[{"type": "tool.call"}, {"ty',
  '[{"type": "tool_call", "name": "rm"}]',
  json.replace(/]$/, ',]'),
  '['.repeat(100_000),
])('a response with no events is an error (%#)', (response) => {
  expect(() => extractEvents(response)).toThrow('holds no JSON array of events')
})

test('no prose around the events changes them', async () => {
  const prose = fc.string({ unit: fc.constantFrom(...'ab \n`[]{}:"') })
  const property = fc.property(prose, prose, fc.string(), (before, after, text) => {
    const wanted = [{ type: 'message.assistant', text }]
    expect(extractEvents(`${before}. ${JSON.stringify(wanted)}${after}`)).toEqual(wanted)
  })
  await fc.assert(property, { seed: 9, numRuns: 500 })
})
