import { test as base } from 'agent-troupe/vitest'
import { oneTest, troupeOptions } from './one-test.mjs'

const test = base.extend({ troupeOptions: { ...troupeOptions, ...(process.env.BENCH_REUSE && { reuse: 'file' }) } })

test.for(Array.from({ length: 20 }, (_, index) => index))('test %i', (number, { troupe }) => oneTest(troupe, number))
