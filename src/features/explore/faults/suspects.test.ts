import { expect, test } from 'vitest'
import { Plan } from '../plan.ts'
import { postSystem } from '../testing/post.ts'
import { aroundRareFaults } from './suspects.ts'

const plan = new Plan(postSystem({}, { helpers: { hub: 'hub' } }))
const send = (text) => ({ do: 'send', on: 'a', peer: 'b', text })
const fault = (kind, on, more) => ({ do: kind, on, ...more })
const tried = (played, keys = []) =>
  aroundRareFaults({ played, keys, receivers: [] }, plan).map(({ steps }) =>
    steps.map((step) => step.text ?? step.do).join(),
  )

test('a rare fault is tried with little else', () => {
  const noise = [send('x'), fault('kill', 'hub'), send('y')]
  const tear = fault('tear', 'a', { from: 'a', to: 'b' })

  expect(tried(noise, ['y'])).toEqual([])
  expect(tried([...noise, fault('failStart', 'hub')])).toEqual(['x,failStart', 'x,failStart', 'x,kill,failStart'])
  expect(tried([...noise, fault('delay', 'b'), send('m'), send('z'), fault('cut', 'b')], ['m'])).toEqual([
    'delay,m,cut',
    'delay,m,cut',
  ])
  expect(tried([tear, fault('restart', 'a'), ...noise, send('m')], ['m'])).toEqual(['tear,restart,m'])
})
