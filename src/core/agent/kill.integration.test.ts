import { spawn } from 'node:child_process'
import { describe } from 'vitest'
import { gate, text } from '../../../mock-llm/index.ts'
import { isAlive } from '../../../test/support/alive.ts'
import { toy } from '../../../test/support/toy/toy.ts'
import { command } from '../../index.ts'
import { readRow } from '../../process/table.ts'
import { expect, test } from '../../vitest/index.ts'

const START_DAEMON = "require('node:child_process').spawn('sleep', ['987'], { stdio: 'ignore' })"
const STAY = 'setInterval(() => {}, 1000)'
const host = command({ command: 'node', args: ['-e', `${START_DAEMON}; console.log('up'); ${STAY}`], ready: 'up' })
const asksModel = (url) => `${START_DAEMON}; ${STAY}
  fetch(${url} + '/chat/completions', { method: 'POST', body: '{"model":"any","messages":[{"role":"user","content":"Go"}]}' })`

const strays = async (troupe) => (await troupe.strays()).map(({ command }) => command)

describe.skipIf(process.platform === 'win32')('kill()', () => {
  test('leaves the daemon running, also one that was frozen with its agent', async ({ troupe }) => {
    const { a } = await troupe.spawn({ a: { host } })
    const [daemon] = await troupe.strays()
    await a.freeze()

    expect(await a.kill()).toEqual({ code: null, signal: 'SIGKILL' })

    expect(await readRow(daemon.pid)).toMatchObject({ isFrozen: false })
  })

  test('with group: true takes the daemon too, which is no crash of that helper', async ({ troupe }) => {
    troupe.helper('daemon', /^sleep 987/)
    const { a } = await troupe.spawn({ a: { host } })
    await expect(a.freeze({ group: true })).rejects.toThrow("there is no option 'group'")

    await a.kill({ group: true })

    await expect.poll(() => strays(troupe)).toEqual([])
    await troupe.close()
    expect(troupe.warnings).toEqual(new Set())
  })

  test('ends the run of a one-shot program, and not its daemon', async ({ troupe }) => {
    const held = gate(text('never'))
    const args = ['-e', asksModel('process.env.OPENAI_BASE_URL')]
    const host = command({ command: 'node', args, promptArgs: (prompt) => [prompt] })
    const { a } = await troupe.spawn({ a: { host, script: [held] } })
    a.prompt('Go').catch(() => {})

    await a.kill({ once: held })

    await expect.poll(() => strays(troupe)).toEqual(['sleep 987'])
  })

  test.for([
    [{}, ['sleep 987']],
    [{ group: true }, []],
  ])('with %o leaves of a worker %o', async ([options, left], { troupe }) => {
    const held = gate(text('never'))
    const prepare = async ({ llmUrl }) => ({ command: process.execPath, args: ['-e', asksModel(`'${llmUrl}/v1'`)] })
    const host = toy({ worker: { command: 'job', prepare } })
    const { worker } = await troupe.spawn({ worker: { host, spawnedBy: 'test', script: [held] } })
    const { pid } = spawn(worker.executable, { stdio: 'ignore' })

    await worker.kill({ ...options, once: held })

    expect(isAlive(pid)).toBe(false)
    await expect.poll(() => strays(troupe)).toEqual(left)
  })
})
