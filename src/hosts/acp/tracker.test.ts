import { expect, test } from 'vitest'
import { SessionTracker } from './tracker.ts'

const user = (text) => ({ role: 'user', text })
const model = { role: 'assistant', text: '' }
const result = (callId, text) => ({ role: 'tool', callId, text })
const call = (id, name, args = {}) => ({ id, name, args })

/** A tracker, the ways to tell it things, and its events as lines. */
function track(quirks?) {
  const lines = []
  const describe = ({ session, type, name, text, status, error, isError }) =>
    [session, type, name, text, status, error, isError && 'error'].filter(Boolean).join(' ')
  const tracker = new SessionTracker('main', (event) => lines.push(describe(event)), quirks)
  let count = 0
  return {
    tracker,
    lines,
    say: (text) => tracker.onUpdate({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } }),
    tool: (toolCallId, more?) => tracker.onUpdate({ sessionUpdate: 'tool_call_update', toolCallId, ...more }),
    /** Returns the function that answers the request. */
    ask(...messages) {
      const index = count++
      const text = messages.at(-1).role === 'user' ? messages.at(-1).text : ''
      tracker.onEvent({ type: 'llm.request', request: { index, messages, text } })
      return (outcome) => tracker.onEvent({ type: 'llm.response', index, status: 'replied', ...outcome })
    },
  }
}

test('a text comes before its calls, and a call that ACP announces early is reported once', () => {
  const { tracker, lines, say, tool, ask } = track()
  tracker.startPrompt('Go')
  const answer = ask(user('Go'))
  say('Let me ')
  tool('read__call_1')
  answer({ text: 'Let me look', toolCalls: [call('call_11', 'list'), call('call_1', 'read')] })
  say('look')
  tool('read__call_1', { status: 'failed' })
  ask(user('Go'), model, result('call_11', 'a b'), result('call_1', 'gone'))

  expect(lines.slice(2)).toEqual([
    'main message.assistant Let me look',
    'main tool.call list',
    'main tool.call read',
    'main tool.result list a b',
    'main tool.result read gone error',
  ])
})

test('a turn that nobody prompted comes from the model traffic, and its late chunks are not said again', () => {
  const { tracker, lines, say, ask } = track()
  const answer = ask(user('Old'), model, user('The timer is up'))
  expect(tracker.isBusy('main')).toBe(true)
  say('Wak')
  answer({ text: 'Waking' })
  tracker.startPrompt('/help')
  say('ing')
  tracker.endPrompt('completed')

  expect(tracker.isBusy('all')).toBe(false)
  expect(lines).toEqual([
    'main turn.start',
    'main message.user The timer is up',
    'main message.assistant Waking',
    'main turn.end completed',
    'main turn.start',
    'main message.user /help',
    'main turn.end completed',
  ])
})

test('a request that overtakes the end of a prompt keeps the agent busy', () => {
  const { tracker, ask } = track()
  tracker.startPrompt('Go')
  ask(user('Go'))({ text: 'Done' })
  const answer = ask(user('Go'), model, user('Mail for you'))
  tracker.endPrompt('completed')

  expect(tracker.isBusy('main')).toBe(true)
  answer({ text: 'Read' })
  expect(tracker.isBusy('main')).toBe(false)
})

test("a model's error fails the turn, unless the request is sent again", () => {
  const { tracker, lines, ask } = track()
  const error = { status: 'error', httpStatus: 500, step: 'script[0]' }
  tracker.startPrompt('Go')
  ask(user('Go'))(error)
  ask(user('Go'))({})
  tracker.endPrompt('completed')
  tracker.startPrompt('Again')
  ask(user('Go'), model, user('Again'))(error)
  tracker.endPrompt('completed')

  expect(lines.filter((line) => !line.includes('turn.start'))).toEqual([
    'main message.user Go',
    'main turn.end completed',
    'main message.user Again',
    'main turn.end failed HTTP 500, from script[0]',
  ])
})

test('subagents have the sessions of their calls, and one in the background keeps the agent busy', () => {
  const { tracker, lines, say, ask } = track()
  tracker.startPrompt('Go')
  ask(user('Go'))({ toolCalls: [call('a', 'task', { prompt: 'Stay' }), call('b', 'task', { prompt: 'Hand in' })] })
  ask(user('Hand in'))({ toolCalls: [call('c', 'complete')] })
  const answerBackground = ask(user('Stay'))
  say('from a subagent')
  ask(user('Go'), model, result('a', 'started'), result('b', 'handed in'))({})
  tracker.endPrompt('completed')
  expect([tracker.isBusy('main'), tracker.isBusy('all')]).toEqual([false, true])
  answerBackground({ text: 'Stayed' })

  expect(tracker.isBusy('all')).toBe(false)
  expect(lines.filter((line) => /message|complete/.test(line))).toEqual([
    'main message.user Go',
    'b message.user Hand in',
    'b tool.call complete',
    'a message.user Stay',
    'b turn.end completed',
    'main turn.end completed',
    'a message.assistant Stayed',
    'a turn.end completed',
  ])
})

test('a result that the model never gets comes from ACP, and a call that was cut off has none', () => {
  const { tracker, lines, tool, ask } = track()
  tracker.startPrompt('Go')
  ask(user('Go'))({ toolCalls: [call('a', 'write'), call('b', 'wait')] })
  tool('own-1', { status: 'failed', content: [{ type: 'content', content: { type: 'text', text: 'refused' } }] })
  tracker.endPrompt('interrupted')

  expect(lines.slice(4)).toEqual(['main tool.result write refused error', 'main turn.end interrupted'])
})
