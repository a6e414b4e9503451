// A file of 20 intercom tests. BENCH_DRIVER says who runs them: the hand-written driver, or a troupe with or without reuse.
import { test as plain } from 'vitest'
import { SHORT_FLOWS } from './script.mjs'

const driver = process.env.BENCH_DRIVER
const flows = Object.entries(SHORT_FLOWS)
const cases = Array.from({ length: 20 }, (_, index) => flows[index % flows.length])

if (driver === 'baseline') {
  const { runBaseline } = await import('./bare.mjs')
  plain.for(cases)('%s', ([, flow]) => runBaseline(flow))
} else {
  const [{ test }, { playIn }] = [await import('agent-troupe/vitest'), await import('./ours.mjs')]
  const troupeOptions = driver === 'reuse' ? { reuse: 'file' } : {}
  test.extend({ troupeOptions }).for(cases)('%s', ([, flow], { troupe }) => playIn(troupe, flow, { profile: 'lean' }))
}
