import { existsSync } from 'node:fs'
import { expect } from 'vitest'
import { isAlive } from './alive.ts'

/** A wait for a worker includes the boots of hosts, which an ordinary deadline has no room for on a busy machine. */
export const WITH_BOOTS = { timeout: 60_000, bootTimeout: 60_000 }

/** Closes the troupe, and checks that its home and every process that it has had are gone. */
export async function expectNothingLeft(troupe) {
  const started = troupe.events.filter(({ type }) => type === 'process.start')
  const pids = [...started, ...(await troupe.strays())].map(({ pid }) => pid)
  try {
    await troupe.close()
  } finally {
    expect(pids.filter(isAlive)).toEqual([])
    expect(existsSync(troupe.home)).toBe(false)
  }
}

/** All that fails a test whose body is `flow`: the body's own error, and then the troupe's. */
export async function failureOf(troupe, flow) {
  const messages = []
  await flow(troupe).catch(({ message }) => messages.push(message))
  await expectNothingLeft(troupe).catch((error) => {
    if (error.name === 'AssertionError') throw error
    messages.push(error.message)
  })
  return messages.join('\n')
}
