import { setTimeout } from 'node:timers/promises'
import { describe, expect, test, vi } from 'vitest'
import { text } from '../../mock-llm/index.ts'
import { failureOf, host, toy } from '../../test/support/toy/toy.ts'
import { unwrapSuppressed } from '../base/suppressed.ts'
import { messageOf } from '../base/values.ts'
import { createTroupe, openTroupe } from '../features/open-troupe.ts'
import { command } from '../hosts/command/index.ts'
import { HomePool } from '../reuse/pool.ts'

const error = { type: 'error', source: 'hook', text: 'The hook Stop failed:\nout of ink' }

/** Its adapter reports the error when the test calls `report()`, or else when the process has ended. */
function reporting({ atExit = false } = {}) {
  const control = { report() {} }
  const launch = (context) => {
    control.report = () => context.emit(error)
    if (atExit) context.defer(control.report)
    return host.launch(context)
  }
  return { host: toy({ launch }), control }
}

async function start(options, troupeOptions = {}) {
  const troupe = await createTroupe(troupeOptions)
  return { troupe, ...(await troupe.spawn({ a: options })) }
}

describe('an error event', () => {
  test('ends every wait, and fails close()', async () => {
    const { host, control } = reporting()
    const { troupe, a } = await start({ host, allowErrors: [/out of paper/, { source: 'mcp' }] })
    const waiting = failureOf(a.waitFor({ type: 'turn.end' }))
    control.report()

    expect((await waiting).message).toMatch(/^a \(toy\): The hook Stop failed:\nout of ink\n\nFix: .*allowErrors/)
    await expect(troupe.close()).rejects.toThrow('out of ink')
  })

  test('fails the test during shutdown', async () => {
    const { troupe } = await start({ host: reporting({ atExit: true }).host })
    await expect(troupe.close()).rejects.toThrow('out of ink')
  })

  test('is let through by each form of allowErrors', async () => {
    const forms = [true, /ink/, { source: 'hook', text: /ink/ }, ({ source }) => source === 'hook']
    const { host } = reporting({ atExit: true })
    const troupe = await createTroupe()
    await troupe.spawn(Object.fromEntries(forms.map((allowErrors, index) => [`a${index}`, { host, allowErrors }])))
    await troupe.close()

    expect(troupe.events.filter(({ type }) => type === 'error')).toHaveLength(forms.length)
  })

  test('is a warning with strict: false', async () => {
    const { troupe } = await start({ host: reporting({ atExit: true }).host }, { strict: false })
    await troupe.close()
    expect([...troupe.warnings]).toEqual([expect.stringContaining('out of ink')])
  })

  test('of a kept process is reported when the file ends', async () => {
    const pool = new HomePool()
    const troupe = await openTroupe({ reuse: 'file' }, undefined, { pool, fresh: false })
    await troupe.spawn({ a: { host: reporting({ atExit: true }).host } })
    await troupe.finish('passed')
    await pool.giveBack(troupe.lease, { passed: true })

    await expect(pool.close()).rejects.toThrow(/a kept process failed[\s\S]*out of ink/)
  })

  test.for([
    ['ink', /a RegExp for the error's text/],
    [{ sorce: 'hook' }, /sorce/],
    [{ source: 'hooks' }, /always one of/],
  ])('cannot be allowed by %o', async ([allowErrors, message]) => {
    await using troupe = await createTroupe()
    await expect(troupe.spawn({ a: { host, allowErrors } })).rejects.toThrow(message)
  })
})

test('a request to an outside address during shutdown fails the test', async () => {
  const source = `process.on('SIGTERM', () => {
    const { hostname, port } = new URL(process.env.HTTPS_PROXY)
    require('net').connect(port, hostname).once('data', () => process.exit()).write('CONNECT late.invalid:443 HTTP/1.1\\r\\n\\r\\n')
  }); console.log('up'); setInterval(() => {}, 1000)`
  const { troupe } = await start({ host: command({ command: process.execPath, args: ['-e', source], ready: 'up' }) })
  await expect(troupe.close()).rejects.toThrow('a tried to reach late.invalid:443')
})

test('npm does not phone home, even without our variables', async () => {
  const files = { 'package.json': JSON.stringify({ scripts: { test: 'echo passed' } }) }
  const script = 'env -u npm_config_update_notifier npm config get update-notifier audit | xargs; npm test; cat'
  await using troupe = await createTroupe()
  const { a } = await troupe.spawn({
    a: { host: command({ command: 'sh', args: ['-c', script], ready: /^passed/ }), files },
  })

  expect(a.events).toContainEqual(expect.objectContaining({ text: 'update-notifier=false audit=false' }))
})

describe('under `await using`', () => {
  const run = async (flow, script = []) => {
    await using troupe = await createTroupe()
    await flow((await troupe.spawn({ a: { host, script } })).a)
  }

  test('the failure that ends the block is the error', async () => {
    const thrown = await failureOf(run(async (a) => void (await a.prompt('surprise'))))
    expect(thrown.message).toContain('surprise')
  })

  test('a failure that was handled is thrown at the end', async () => {
    await expect(run((a) => a.prompt('surprise').catch(() => {}))).rejects.toThrow('surprise')
  })

  test('a failure that leaves the block may be ignored, or kept for later', async () => {
    await run(async (a) => void (await a.prompt('surprise'))).catch(() => {})
    let kept: unknown
    try {
      await using troupe = await createTroupe()
      await (await troupe.spawn({ a: { host } })).a.prompt('surprise')
    } catch (error) {
      kept = error
    }
    await setTimeout(1)
    expect(messageOf(kept)).toContain('surprise')
  })

  test('a failure that the last statement catches fails the test when that ends', async ({ task }) => {
    const onTestFinished = vi.spyOn(task.context, 'onTestFinished').mockReturnValue()
    await run(async (a) => {
      try {
        await a.prompt('surprise')
      } catch {}
    })
    const [[atEnd]] = onTestFinished.mock.calls.slice(-1)

    await expect(atEnd()).rejects.toThrow('surprise')
  })

  test("the block's own error and the troupe's can both be read", async () => {
    const thrown = await failureOf(run(() => Promise.reject(new Error('mine')), [text('never')]))
    expect(unwrapSuppressed(thrown)).toHaveLength(2)
    expect(messageOf(thrown)).toMatch(/^mine\n\n[\s\S]*text\('never'\)/)
  })
})
