import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { isAlive } from '../../../test/support/alive.ts'
import { troupeInternals } from '../../core/internals.ts'
import { command, createTroupe } from '../../index.ts'
import { hasProc } from '../../process/table.ts'

// Runs each line of its stdin as code. `start()` starts a daemon, and prints its pid.
const PARENT = `
  let daemon
  function start(file, args, stdio = 'ignore') {
    daemon = require('node:child_process').spawn(file, args, { stdio, detached: true, cwd: process.env.HOME })
    console.log('pid ' + daemon.pid)
  }
  require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => eval(line))
  console.log('up')`
const host = command({ command: 'node', args: ['-e', PARENT], ready: 'up' })
const BOOM = "throw new Error('boom')"
// It says that it is ready by a file, and acts when it gets SIGUSR2.
const onCue = (code, setup = '') => `${setup}; process.on('SIGUSR2', () => { ${code} }); setInterval(() => {}, 1000)
  require('node:fs').writeFileSync('ready', '')`

async function startDaemon(source, { isNamedLate = false, start = "start('node', ['the-daemon'])", ...options } = {}) {
  const troupe = await createTroupe()
  writeFileSync(join(troupe.home, 'the-daemon'), source)
  const name = () => troupe.helper('daemon', 'the-daemon')
  const early = isNamedLate ? undefined : name()
  const { agent } = await troupe.spawn({ agent: { host, ...options } })
  await agent.write(start)
  await expect.poll(() => existsSync(join(troupe.home, 'ready')), { timeout: 10_000 }).toBe(true)
  const { text } = await agent.waitFor({ type: 'output', text: /^pid/ })
  const pid = Number(text.slice(4))
  const helper = early ?? name()
  await troupe.strays()
  const end = async (signal = 'SIGUSR2') => {
    process.kill(pid, signal)
    await expect.poll(() => isAlive(pid), { timeout: 10_000 }).toBe(false)
  }
  const notes = () => troupeInternals(troupe).timeline.entries.filter(({ fact }) => fact.agent === 'daemon')
  return { troupe, agent, helper, pid, end, notes }
}

describe.skipIf(process.platform === 'win32')('a named helper', () => {
  test('that throws has its start, output, exit and error on the timeline while the test runs', async () => {
    const allowErrors = { source: 'helper' }
    const { troupe, end, notes } = await startDaemon(onCue(`console.log('last words'); ${BOOM}`), { allowErrors })
    await end()

    const { text } = await troupe.waitFor({ type: 'error', source: 'helper', agent: 'daemon' })

    expect(text).toMatch(/exited with code 1\.\nError: boom\n\s+at .*the-daemon/)
    const facts = notes().map(({ fact }) => fact)
    expect(facts.slice(0, 2)).toMatchObject([{ type: 'helper.start', by: 'agent' }, { text: 'last words' }])
    expect(facts.at(-2)).toEqual({
      type: 'helper.exit',
      agent: 'daemon',
      pid: facts[0].pid,
      code: 1,
      signal: null,
      isCrash: true,
    })
    await troupe.close()
  })

  test.for([
    ['aborts', 'process.abort()', /daemon: .* died of SIGABRT/],
    ['crashes on its last input', `for (const end = Date.now() + 200; Date.now() < end; ); ${BOOM}`, /code 1.*boom/s],
  ])('fails the test if it %s', async ([, code, failure]) => {
    const { troupe, pid } = await startDaemon(onCue(code))
    process.kill(pid, 'SIGUSR2')

    await expect(troupe.close()).rejects.toThrow(failure)
  })

  test('fails the test if it throws after its parent has been killed', async () => {
    const { troupe, agent, end } = await startDaemon(onCue(BOOM))
    await agent.kill()
    await end()

    await expect(troupe.close()).rejects.toThrow(/daemon: .*code 1.*boom/s)
  })

  test.for(['by stop()', 'by the clean-up'])('fails the test if it throws while it is stopped %s', async (how) => {
    const { troupe, helper } = await startDaemon(onCue('', `process.on('SIGTERM', () => { ${BOOM} })`))
    if (how === 'by stop()') await helper.stop().catch(() => {})

    await expect(troupe.close()).rejects.toThrow(/while it was being stopped.*boom/s)
  })

  test('that is not on Node fails the test with its exit code and its log', async () => {
    const script = 'trap "echo out of disk >&2; exit 3" USR2; touch ready; while :; do sleep 0.02; done'
    const start =
      "start('sh', ['the-daemon'], ['ignore', 'ignore', require('node:fs').openSync(process.env.HOME + '/log', 'a')])"
    const { troupe, end, notes } = await startDaemon(`echo hello >&2; ${script}`, { start })
    await expect.poll(() => notes().at(-1).fact, { timeout: 10_000 }).toMatchObject({ text: 'hello', isEstimate: true })
    await end()

    await expect(troupe.close()).rejects.toThrow(/exited with code 3.*out of disk/s)
  })

  test('is not the copy of itself that a shell makes to run a command', async () => {
    const script = '(touch ready; until [ -e go ]; do sleep 0.02; done; exit 1); touch done; sleep 60'
    const { troupe, pid, notes } = await startDaemon(script, {
      start: "start('sh', ['the-daemon'])",
      isNamedLate: true,
    })
    await expect.poll(notes, { timeout: 10_000 }).not.toHaveLength(0)
    writeFileSync(join(troupe.home, 'go'), '')
    await expect.poll(() => existsSync(join(troupe.home, 'done')), { timeout: 10_000 }).toBe(true)

    expect(notes().map(({ fact }) => fact)).toMatchObject([{ type: 'helper.start', pid }])
    await troupe.close()
  })

  test.for([
    ['exits with code 0', ({ end }) => end()],
    ['gets SIGTERM', ({ end }) => end('SIGTERM')],
    ['is killed by the test', ({ helper }) => helper.kill()],
    ['is killed by its parent', ({ agent }) => agent.write("daemon.kill('SIGKILL')")],
    ['is killed by its pid', ({ agent }) => agent.write("process.kill(daemon.pid, 'SIGKILL')")],
  ])('is no error if it %s', async ([, act]) => {
    const daemon = await startDaemon(onCue('process.exit(0)'))
    await act(daemon)

    await daemon.troupe.close()

    expect(daemon.notes().filter(({ fact }) => fact.type === 'helper.exit')).toHaveLength(1)
  })

  test.runIf(hasProc)('that is named late and lives too briefly for a scan is seen by the warden', async () => {
    const troupe = await createTroupe()
    const { agent } = await troupe.spawn({ agent: { host } })
    troupe.helper('daemon', 'the-daemon')
    for (const code of [0, 3]) await agent.write(`start('sh', ['-c', 'sleep 0.05; exit ${code}', 'the-daemon'])`)

    await expect(troupe.waitFor({ type: 'turn.end' })).rejects.toThrow(/daemon: .* exited with code 3/)
    await troupe.close().catch(() => {})
  })

  test('that is named late has an estimate of its start, and its crash still fails the test', async () => {
    const { troupe, end, notes } = await startDaemon(onCue(BOOM), { isNamedLate: true })
    await expect.poll(notes).toHaveLength(1)
    await end()

    await expect(troupe.close()).rejects.toThrow(/daemon: The helper \(pid \d+\) /)

    const [start] = notes()
    expect(start.fact).toMatchObject({ type: 'helper.start', isEstimate: true })
    expect(start.time).toBeLessThan(troupe.events.find(({ text }) => text?.startsWith('pid')).time + 20)
  })
})
