import { expect, test } from 'vitest'
import { possibleSteps } from './fault-state.ts'
import { Plan } from './plan.ts'
import { Shrinker } from './shrink.ts'
import { postSystem } from './testing/post.ts'

const plan = new Plan(postSystem({}, { agents: { a: {}, b: {}, c: {} }, helpers: { hub: 'hub' } }))
const send = (text, peer = 'b', on = 'a') => ({ do: 'send', on, peer, text })
const fault = (kind, on, more) => ({ do: kind, on, ...more })
const noise = (name) => [
  ...[1, 2, 3, 4, 5].map((number) => send(`${name}${number}`, 'c')),
  ...[fault('freeze', 'c'), fault('thaw', 'c'), fault('kill', 'c'), fault('restart', 'c')],
]
const named = (steps) => steps.map((step) => step.text ?? `${step.do} ${step.on}${step.rush ? '!' : ''}`).join()
const lost = (key) => ({ keys: [key], receiver: 'b', isPending: true })

/** Shrinks to the end. `untilEight` is the number of runs until at most eight steps were left. */
function shrink(played, fails, violations = [lost('m')]) {
  const shrinker = new Shrinker(plan)
  let [best, runs, untilEight] = [{ played, violations }, 0]
  for (let steps = shrinker.next(best); steps; steps = shrinker.next(best)) {
    runs++
    expect(possibleSteps(steps, plan)).toEqual(steps)
    if (fails(named(steps))) best = { played: steps, violations }
    else shrinker.notePass(steps)
    if (best.played.length <= 8) untilEight ??= runs
  }
  return { steps: named(best.played), untilEight }
}

test('a lost message is tried with what happened to its receiver and the helpers', () => {
  const played = [...noise('x'), fault('kill', 'b'), send('m'), ...noise('y'), fault('kill', 'hub'), ...noise('z')]

  const { steps, untilEight } = shrink(played, (text) => /kill b,.*m,.*kill hub/.test(text))

  expect(steps).toBe('kill b,m,kill hub')
  expect(untilEight).toBeLessThanOrEqual(2)
})

test('a cause that the first guess has missed is found', () => {
  const played = [...noise('x'), ...noise('y'), send('m'), ...noise('z')]

  const { steps, untilEight } = shrink(played, (text) => /x2,.*m,.*freeze c/.test(text))

  expect(steps).toBe('x2,m,freeze c')
  expect(untilEight).toBeLessThan(played.length)
})

test('a failure that names no message is tried with the rare faults', () => {
  const played = [...noise('x'), fault('failStart', 'hub'), ...noise('y')]

  expect(shrink(played, (text) => text.includes('failStart'), [{ keys: [] }])).toEqual({
    steps: 'failStart hub',
    untilEight: 1,
  })
})

test('a step keeps the restart that makes it possible', () => {
  const tear = fault('tear', 'a', { from: 'a', to: 'b' })
  const played = [...noise('x'), tear, fault('restart', 'a'), ...noise('y'), send('m')]

  const { steps, untilEight } = shrink(played, (text) => /tear.*m$/.test(text), [lost('tear-1'), lost('m')])

  expect(steps).toBe('tear a,restart a,m')
  expect(untilEight).toBeLessThanOrEqual(2)
})

test('a rush stays only if the failure needs it', () => {
  const played = [fault('freeze', 'b', { rush: true }), send('m'), fault('kill', 'b', { rush: true }), send('n')]

  expect(shrink([...played, ...noise('x')], (text) => /freeze b.*m,kill b!,n/.test(text)).steps).toBe(
    'freeze b,m,kill b!,n',
  )
})
