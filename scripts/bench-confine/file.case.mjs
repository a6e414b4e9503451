import { once } from 'node:events'
import { connect } from 'node:net'
import { test as base } from 'agent-troupe/vitest'
import { afterAll, beforeEach } from 'vitest'
import { oneTest, troupeOptions } from '../bench-hosts/one-test.mjs'

const test = base.extend({ troupeOptions: { ...troupeOptions, confine: process.env.BENCH_CONFINE === '1' } })
const length = Number(process.env.BENCH_TESTS)

// The runs of the other modes have their turns until main.mjs ends the connection.
const takeTurn = () => once(connect(Number(process.env.BENCH_PORT), '127.0.0.1').resume(), 'close').then(() => {})
beforeEach(takeTurn, 0)
afterAll(takeTurn, 0)

test.for(Array.from({ length }, (_, index) => index))('test %i', (number, { troupe }) => oneTest(troupe, number))
