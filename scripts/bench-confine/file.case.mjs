import { test as base } from 'agent-troupe/vitest'
import { oneTest, troupeOptions } from '../bench-hosts/one-test.mjs'

const test = base.extend({ troupeOptions: { ...troupeOptions, confine: process.env.BENCH_CONFINE === '1' } })
const length = Number(process.env.BENCH_TESTS)

test.for(Array.from({ length }, (_, index) => index))('test %i', (number, { troupe }) => oneTest(troupe, number))
