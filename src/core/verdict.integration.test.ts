import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { gate, httpError, text, toolCall } from '../../mock-llm/index.ts'
import { isAlive } from '../../test/support/alive.ts'
import { host } from '../../test/support/toy/toy.ts'
import { createTroupe } from '../features/open-troupe.ts'

async function start(options, troupeOptions = {}) {
  const troupe = await createTroupe(troupeOptions)
  return { troupe, ...(await troupe.spawn({ a: { host, ...options }, b: { host } })) }
}

test('an unscripted request ends every wait at once, and fails close() even when caught', async () => {
  const { troupe, a, b } = await start({})
  const elsewhere = b.waitFor({ type: 'turn.end' }, { timeout: 3_600_000 })

  await expect(a.prompt('surprise')).rejects.toThrow(/surprise/)
  await expect(elsewhere).rejects.toThrow(/surprise/)
  await expect(troupe.close()).rejects.toThrow(/surprise/)

  expect([existsSync(troupe.home), isAlive(a.pid), isAlive(b.pid)]).toEqual([false, false, false])
})

test('unused steps fail close()', async () => {
  const { troupe } = await start({ script: [text('never')] })
  await expect(troupe.close()).rejects.toThrow(/never called its mock[\s\S]*text\('never'\)/)
})

test('steps that a turn under way is about to use are not unused', async () => {
  const { troupe, a } = await start({ script: [toolCall('echo', { text: 'x' }), text('done')] })
  a.prompt('go')

  await troupe.close()

  expect(a.llm.unusedSteps()).toEqual([])
})

test.for([0, 1])('an exit with code %i that the test did not ask for fails close()', async (code) => {
  const { troupe, a } = await start({})
  await a.callTool('crash', { code }).catch(() => {})
  await expect(troupe.close()).rejects.toThrow(
    new RegExp(`a exited with code ${code} after .* had not stopped it[^]*the toy broke`),
  )
})

test('each of those has an opt-out', async () => {
  const { troupe, a } = await start({ allowUnscripted: true, allowUnusedSteps: true, allowExit: true })
  await expect(a.prompt('surprise')).rejects.toThrow(/The turn failed/)
  a.llm.add(text('never'))
  await expect(a.callTool('crash')).rejects.toThrow(/exited/)

  await expect(troupe.close()).resolves.toBeUndefined()
})

test('a call that failed with nobody waiting fails close(), unless the test cut it off', async () => {
  const busy = gate()
  const { troupe, a } = await start({ script: [httpError(400, { message: 'nope' }), busy, text('late')] })
  a.prompt('fails')
  a.prompt('is cut off')
  await busy.arrived
  await a.kill()

  await expect(troupe.close()).rejects.toThrow(
    /^a did not complete a turn for the prompt "fails"(?![\s\S]*prompt "is cut off")/,
  )
})

test('close() during a boot leaves nothing, and a closed troupe starts nothing', async () => {
  const troupe = await createTroupe()
  const spawning = troupe.spawn({ a: { host, env: { BOOT: 'hang' } } })
  const { pid } = await troupe.waitFor({ type: 'process.start' })

  await troupe.close()

  await expect(spawning).rejects.toThrow(/The test ended first/)
  expect([isAlive(pid), existsSync(troupe.home)]).toEqual([false, false])
  await expect(troupe.spawn({ b: { host } })).rejects.toThrow('This troupe is closed')
})

test.for(['close', 'stop'])('a crash that is under way is not taken for a %s', async (end) => {
  const { troupe, a } = await start({})
  await a.callTool('crashNext')
  if (end === 'stop') await a.stop()
  await expect(troupe.close()).rejects.toThrow(/a exited with code 1/)
})

test('a request that is about to be made counts, but an agent that is blocked holds nothing up', async () => {
  const short = await start({})
  await short.a.callTool('wake', { text: 'go' })
  await expect(short.troupe.close()).rejects.toThrow(/has no step|unscripted/i)

  const blocked = await start({ script: [toolCall('hang')] })
  await blocked.a.callTool('wake', { text: 'go' })
  await blocked.a.waitFor({ type: 'tool.call' })
  await expect(blocked.troupe.close()).resolves.toBeUndefined()
})

test('a waitFor that nothing awaits fails close()', async () => {
  const { troupe, a } = await start({})
  a.waitFor({ type: 'turn.end' })
  await expect(troupe.close()).rejects.toThrow(/Put `await` before this call/)
})
