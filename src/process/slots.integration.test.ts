import { randomUUID } from 'node:crypto'
import { execa } from 'execa'
import { expect, onTestFinished, test, vi } from 'vitest'
import { printed } from '../../test/support/cli.ts'
import { takeSlot } from './slots.ts'

/** Resolves once the request is known to wait. */
async function queue(name, count, signal) {
  const waiting = Promise.withResolvers()
  const slot = takeSlot(name, count, { signal, onWait: () => waiting.resolve('waits') })
  expect(await Promise.race([waiting.promise, slot])).toBe('waits')
  return { slot }
}

test('a full name makes the next wait for any of its slots, and holds up no other name', async () => {
  const name = randomUUID()
  const onWait = vi.fn()
  const [first, second] = [await takeSlot(name, 2, { onWait }), await takeSlot(name, 2, { onWait })]
  onTestFinished(first)
  onTestFinished(await takeSlot(randomUUID(), 1, { onWait }))
  const { slot } = await queue(name, 2)

  second()

  onTestFinished(await slot)
  expect(onWait).not.toHaveBeenCalled()
})

test('a crowd all get a turn, never more than the count at once', async () => {
  const name = randomUUID()
  let holders = 0
  const seen = await Promise.all(
    Array.from({ length: 20 }, async () => {
      const release = await takeSlot(name, 3)
      const together = ++holders
      await new Promise(setImmediate)
      holders--
      release()
      return together
    }),
  )

  expect(Math.max(...seen)).toBe(3)
})

test('a slot held by another process is free once that is SIGKILLed', async () => {
  const name = randomUUID()
  const code = `await (await import('${new URL('../../dist/src/process/slots.js', import.meta.url)}')).takeSlot('${name}', 1)
    console.log('held')`
  const holder = execa(process.execPath, ['--input-type=module', '-e', code], { reject: false })
  onTestFinished(() => void holder.kill('SIGKILL'))
  await printed(holder, 'held')
  const { slot } = await queue(name, 1)

  holder.kill('SIGKILL')

  onTestFinished(await slot)
  expect((await holder).signal).toBe('SIGKILL')
})

test('an aborted wait rejects with the reason and takes nothing', async () => {
  const name = randomUUID()
  const release = await takeSlot(name, 1)
  const controller = new AbortController()
  const { slot } = await queue(name, 1, controller.signal)

  controller.abort(new Error('the test ended'))

  await expect(slot).rejects.toThrow('the test ended')
  release()
  const onWait = vi.fn()
  onTestFinished(await takeSlot(name, 1, { onWait }))
  expect(onWait).not.toHaveBeenCalled()
})

test('a signal that has already aborted takes no slot, even a free one', async () => {
  const signal = AbortSignal.abort(new Error('too late'))

  await expect(takeSlot(randomUUID(), 1, { signal })).rejects.toThrow('too late')
})
