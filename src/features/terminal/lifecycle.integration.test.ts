import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { execa } from 'execa'
import { afterEach, expect, test, vi } from 'vitest'
import { isAlive } from '../../../test/support/alive.ts'
import { scratchDir } from '../../../test/support/scratch.ts'
import { failureOf } from '../../../test/support/toy/toy.ts'
import { createTroupe } from '../open-troupe.ts'
import { findTraces, readTrace } from '../trace/read.ts'
import { failureTimeline } from '../trace/text.ts'
import { startTerminal } from './index.ts'
import { MENU, runCode } from './testing/program.ts'

afterEach(() => void vi.unstubAllEnvs())

function traceToScratch() {
  const dir = scratchDir()
  vi.stubEnv('TROUPE_TRACE_DIR', dir)
  vi.stubEnv('TROUPE_TRACE', 'on')
  return () => findTraces(dir)[0]
}

test('an exit that nobody asked for ends the wait and fails the test, with the screen shown once', async () => {
  const file = traceToScratch()
  const troupe = await createTroupe()
  const menu = await startTerminal(troupe, { command: MENU })
  await menu.waitForText('Tea')

  await menu.press('Ctrl+C')

  await expect(menu.waitForText('Milk')).rejects.toThrow(/exited with code 3.*│> Tea/s)
  await expect(troupe.close()).rejects.toThrow(/menu.js exited with code 3, and the test had not closed it.*│> Tea/s)
  expect(failureTimeline(await readTrace(file())).join('\n')).not.toContain('│')
})

test('the trace keeps the screen that the test ended on, without a secret that runs over the edge', async () => {
  const file = traceToScratch()
  const troupe = await createTroupe()
  const code = "console.log('first'); process.stdin.on('data', () => console.log('it is ' + process.env.DB_PASSWORD))"
  const terminal = await runCode(troupe, code, { cols: 10, env: { DB_PASSWORD: 'swordfish-and-chips' } })
  await terminal.waitForText('first')
  await terminal.type('x')
  // Not by a wait of its own, which would record the screen.
  await expect.poll(() => terminal.screen(), { timeout: 10_000 }).toMatch(/ch\n?i\n?p\n?s/)

  await troupe.close()

  const trace = await readTrace(file())
  expect(trace.records.filter(({ type }) => type === 'screen').map(({ text }) => text)).toEqual([
    'first',
    'first\nit is ***',
  ])
  expect(failureTimeline(trace).slice(-3)).toEqual(['┌ node, 10x30', '│first', '│it is ***'])
  expect(readFileSync(file(), 'utf8')).not.toContain('fish')
})

test('a request through its proxy is refused, and fails the test', async () => {
  const troupe = await createTroupe()
  const code = `const { hostname, port } = new URL(process.env.HTTP_PROXY)
    net.connect(port, hostname).write('GET http://outside.invalid/ HTTP/1.1\\r\\nHost: outside.invalid\\r\\n\\r\\n')`
  const terminal = await runCode(troupe, code)

  expect((await failureOf(terminal.waitForText('never'))).message).toContain(
    'node tried to reach http://outside.invalid/',
  )
  await expect(troupe.close()).rejects.toThrow('allowRefusedNetwork')
})

// Neither heeds a hang-up, and only their descent says whose they are.
const STUBBORN = ['-i', '/bin/sh', '-c', "trap '' HUP; cd /; sleep 100 & echo child $!.; wait"]

test('close() ends a program that ignores it, and the troupe ends what that left', async () => {
  const troupe = await createTroupe()
  const terminal = await startTerminal(troupe, { command: 'env', args: STUBBORN })
  const child = Number(/\d+/.exec(await terminal.waitForText('.')))

  await terminal.close()
  expect([isAlive(terminal.pid), isAlive(child)]).toEqual([false, true])
  await troupe.close()
  expect(isAlive(child)).toBe(false)
})

test('nothing is left when its owner is killed', async () => {
  const script = `
    import { createTroupe } from '${new URL('../../index.ts', import.meta.url)}'
    import { startTerminal } from '${new URL('./index.ts', import.meta.url)}'
    const troupe = await createTroupe()
    const terminal = await startTerminal(troupe, { command: 'env', args: ${JSON.stringify(STUBBORN)} })
    const child = Number(/\\d+/.exec(await terminal.waitForText('.')))
    console.log(JSON.stringify({ home: troupe.home, pids: [terminal.pid, child] }))`
  const owner = execa(process.execPath, ['--input-type=module', '-e', script], { reject: false })
  const { home, pids } = JSON.parse(await once(owner.stdout, 'data'))
  const left = () => [existsSync(home), ...pids.map(isAlive)]
  expect(left()).toEqual([true, true, true])

  owner.kill('SIGKILL')

  await expect.poll(left, { timeout: 10_000 }).toEqual([false, false, false])
})
