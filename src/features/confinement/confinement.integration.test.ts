import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { release } from 'node:os'
import { join } from 'node:path'
import { execa } from 'execa'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { isAlive } from '../../../test/support/alive.ts'
import { root } from '../../../test/support/nested-run.ts'
import { scratchDir, writeExecutable } from '../../../test/support/scratch.ts'
import { failureOf, toy } from '../../../test/support/toy/toy.ts'
import { troupeInternals } from '../../core/internals.ts'
import { command, createTroupe } from '../../index.ts'
import { readRow } from '../../process/table.ts'
import { startTerminal } from '../terminal/index.ts'

const [major, minor] = release().split('.').map(Number)
const seesEveryExit = major * 100 + minor >= 615

/** Runs a script as an agent that then stays, and resolves with the agent and its stdout. */
async function runScript(troupe, script, options = {}, name = 'sh') {
  const host = command({ command: 'sh', args: ['-c', `${script}\necho done; exec cat`] })
  const { [name]: agent } = await troupe.spawn({ [name]: { host, ...options } })
  await agent.waitFor({ type: 'output', text: 'done' })
  const lines = agent.events.flatMap(({ type, stream, text }) => (type === 'output' && stream === 'stdout' ? text : []))
  return { agent, lines: lines.slice(0, -1) }
}

function setVariable(name, value) {
  vi.stubEnv(name, value)
  onTestFinished(() => vi.unstubAllEnvs())
}

describe.runIf(process.platform === 'linux').for([
  ['by default', ''],
  ['without namespaces', '1'],
])('%s', ([, noNamespaces]) => {
  const open = (options) => {
    setVariable('TROUPE_NO_NAMESPACES', noNamespaces)
    return createTroupe(options)
  }

  test("an agent can signal its own processes, and not one that is the test's", async () => {
    const outsider = execa('sleep', ['60'], { reject: false, detached: true })
    onTestFinished(() => void outsider.kill())
    await using troupe = await open()
    const script = `kill ${outsider.pid}; echo $?; kill -TERM -${outsider.pid}; echo $?; kill -0 ${outsider.pid}; echo $?
      /usr/bin/python3 -c 'import os, signal; signal.pidfd_send_signal(os.pidfd_open(${outsider.pid}), 15)'; echo $?
      sleep 60 & kill $!; wait $!; echo $?`

    expect((await runScript(troupe, script)).lines).toEqual(['1', '1', '0', '1', '143'])
    expect(isAlive(outsider.pid)).toBe(true)
  })

  test('only the writable folders can be changed, and a failure names a write that was refused silently', async () => {
    const dir = scratchDir()
    await using troupe = await open({ baseDir: dir, writable: ['new folder'] })
    const script = 'cd "$DIR"; mkdir -p "$PWD"; rm -f missing; echo a > "new folder/a"; (echo b > b) 2>/dev/null'
    const { agent } = await runScript(troupe, script, { env: { DIR: dir } })
    const terminal = await startTerminal(troupe, { command: 'sh', args: ['-c', 'touch "$0"/c; echo over; cat', dir] })
    await terminal.waitForText('over')

    const { message } = await failureOf(agent.waitFor({ type: 'turn.end' }, { timeout: 1 }))

    expect(['new folder/a', 'b', 'c'].map((file) => existsSync(join(dir, file)))).toEqual([true, false, false])
    expect(message.slice(message.indexOf('Refused writes')).split(/\n */)).toEqual([
      `Refused writes: sh was not allowed to change ${dir}/b`,
      `sh was not allowed to change ${dir}/c`,
      expect.stringContaining("the troupe's option `writable`"),
    ])
    // The runner does this with the error of a plain `expect`.
    const own = new Error('expected a file')
    troupe.noteFailures([own])
    expect(own.message).toBe(`expected a file\n\n${message.slice(message.indexOf('Refused writes'))}`)
  })

  test("a worker is confined, and its exit known, whether an agent's shell or the test itself starts it", async () => {
    const dir = scratchDir()
    const args = ['-c', 'touch ~/"$TROUPE_AGENT" ./relative "$0"/absolute 2>/dev/null; exit 7', dir]
    const worker = {
      host: toy({ worker: { command: 'work', prepare: async () => ({ command: 'sh', args }) } }),
      allowExit: true,
    }
    await using troupe = await open()
    const { boss, ofBoss, ofTest } = await troupe.spawn({
      boss: { host: command({ command: 'sh' }) },
      ofBoss: { ...worker, spawnedBy: 'boss' },
      ofTest: { ...worker, spawnedBy: 'test' },
    })

    await boss.write(`cd '${dir}'; work`)
    await execa(ofTest.executable, { cwd: dir, reject: false })

    const exits = await Promise.all([ofBoss, ofTest].map((each) => each.waitFor({ type: 'process.exit' })))
    expect(exits.map(({ code }) => code)).toEqual([seesEveryExit ? 7 : expect.toBeOneOf([7, null]), 7])
    expect(readdirSync(dir)).toEqual([])
    expect(readdirSync(troupe.home)).toEqual(expect.arrayContaining(['ofBoss', 'ofTest']))
  })

  test("one troupe cannot write in another's home", async () => {
    await using first = await open()
    await using second = await open()

    await Promise.all([runScript(first, `touch ~/own '${second.home}/x'`), runScript(second, 'touch ~/own')])

    const files = [join(first.home, 'own'), join(second.home, 'own'), join(second.home, 'x')]
    expect(files.map((file) => existsSync(file))).toEqual([true, true, false])
  })

  test('an orphan with no mark of the troupe is listed and ended, and how any process ends is seen', async () => {
    await using troupe = await open()
    const script = `(cd /; setsid env -i sleep 100 & echo $!)
      sh -c 'echo $$; exit 3'; sh -c 'echo $$; kill -USR1 $$'`
    const { lines } = await runScript(troupe, script)
    const [orphan, ...ended] = lines.map(Number)

    await expect.poll(() => troupe.strays()).toEqual([{ pid: orphan, agent: 'sh', command: 'sleep 100' }])
    const { confinement } = troupeInternals(troupe).sandbox
    const exits = await Promise.all(ended.map((pid) => confinement.exitOf(pid)))
    await troupe.close()

    expect(isAlive(orphan)).toBe(false)
    if (seesEveryExit)
      expect(exits).toEqual([
        { code: 3, signal: null },
        { code: null, signal: 'SIGUSR1' },
      ])
  })

  test('a terminal has its size, its signals and its exit', async () => {
    await using troupe = await open()
    const args = ['-c', 'stty size < /dev/tty; exec cat']
    const terminal = await startTerminal(troupe, { command: 'sh', args, cols: 50, rows: 9, allowExit: true })

    await terminal.waitForText('9 50')
    await terminal.press('Ctrl+c')

    expect(await terminal.waitForExit()).toEqual({ code: null, signal: 'SIGINT' })
  })

  test('a troupe inside a troupe works, and is confined too', async () => {
    await using troupe = await open({ timeout: 25_000 })
    const inner = `import { command, createTroupe } from 'agent-troupe'
      const troupe = await createTroupe()
      const script = 'touch ~/inner "$0/outer" 2>/dev/null; ls ~/inner "$0/outer" 2>/dev/null | wc -l; cat'
      const { sh } = await troupe.spawn({ sh: { host: command({ command: 'sh', args: ['-c', script, process.env.HOME] }) } })
      console.log((await sh.waitFor({ type: 'output' })).text)
      await troupe.close()`

    const { lines } = await runScript(troupe, 'cd "$ROOT"; node --input-type=module -e "$INNER" 2>&1', {
      env: { ROOT: root, INNER: inner },
    })

    expect(lines).toEqual(['1'])
  })

  test("a service of the user's that runs commands cannot be reached, and any other socket can", async () => {
    const dir = scratchDir('s')
    const reached = []
    for (const name of ['docker.sock', 'own.sock']) {
      const server = createServer((socket) => socket.end(() => reached.push(name)))
      await once(server.listen(join(dir, name)), 'listening')
      onTestFinished(() => void server.close())
    }
    await using troupe = await open()

    const connect = `for (const name of ['docker', 'own']) net.connect(name + '.sock').on('error', () => {}).resume()`
    await runScript(troupe, `cd '${dir}'; node -e "${connect}"`)

    expect(reached).toEqual(['own.sock'])
  })
})

test.runIf(process.platform === 'linux')('/tmp is private, and shows only what the test names', async ({ skip }) => {
  const [byOption, byLaterStep, unnamed] = [1, 2, 3].map(() => mkdtempSync('/tmp/named by a test '))
  onTestFinished(() => [byOption, byLaterStep, unnamed].map((dir) => rmSync(dir, { recursive: true })))
  for (const dir of [byOption, byLaterStep]) writeFileSync(join(dir, 'note'), 'seen\n')
  await using troupe = await createTroupe()
  skip((await troupeInternals(troupe).sandbox.confinement.inForce()).files !== 'mount namespace')
  const name = unnamed.slice('/tmp/'.length)

  const script = `cat "$DIR/note"; cd /tmp; mkdir '${name}' && touch '${name}/own' && echo private; echo done; exec sh`
  const { agent, lines } = await runScript(troupe, script, { env: { DIR: byOption } })
  await agent.write(`echo "later: $(cat '${byLaterStep}/note')"`)

  expect(lines).toEqual(['seen', 'private'])
  expect(existsSync(join(unnamed, 'own'))).toBe(false)
  expect((await agent.waitFor({ type: 'output', text: /^later/ })).text).toBe('later: seen')
})

test.runIf(process.platform === 'linux')(
  'a troupe that loses its warden fails, and the next gets a new one',
  async () => {
    await using troupe = await createTroupe()
    const { agent } = await runScript(troupe, '')

    process.kill((await readRow(agent.pid)).parent, 'SIGKILL')

    await expect(agent.waitFor({ type: 'turn.end' })).rejects.toThrow(/The warden died of SIGKILL/)
    await troupe.close().catch(() => {})
    expect(isAlive(agent.pid)).toBe(false)
    await using next = await createTroupe()
    expect((await runScript(next, 'echo works')).lines).toEqual(['works'])
  },
)

test.runIf(process.platform === 'linux')('with confine: false, the troupe starts its agents itself', async () => {
  const dir = scratchDir()
  await using troupe = await createTroupe({ confine: false })

  const { lines } = await runScript(troupe, `touch '${dir}/file'; echo $PPID`)

  expect([lines, readdirSync(dir)]).toEqual([[String(process.pid)], ['file']])
})

test.for([
  [{ writable: './out' }, /'writable' must be an array of paths/],
  [{ writable: ['~/notes'] }, /~ is not expanded/],
  [{ writable: [import.meta.filename] }, /takes folders, and .* is a file/],
  [{ confine: 'no' }, /'confine' must be/],
])('%j is refused', async ([options, message]) => {
  await expect(createTroupe(options)).rejects.toThrow(message)
})

describe.skipIf(process.platform === 'win32')('a host that is on the machine', () => {
  /** A decoy that stands for it. It would leave its mark in the scratch home. */
  const install = (dir) => writeExecutable(join(dir, 'claude'), '#!/bin/sh\ntouch ~/ran; echo decoy\n')

  test.for([
    ['on PATH', 'claude -p hi', true],
    ['on PATH, with confine: false', 'claude -p hi', false],
    ['in a login shell, with confine: false', `sh -lc 'claude -p hi'`, false],
    ...(process.platform === 'linux' ? [['by its full path', 'env -i HOME="$HOME" "$DIR/claude" -p hi', true]] : []),
  ])('does not run %s, and fails the test', async ([, line, confine]) => {
    const DIR = scratchDir()
    install(DIR)
    await using troupe = await createTroupe({ confine })
    const env = { DIR, PATH: `${DIR}:/usr/bin:/bin` }

    const { message } = await failureOf(runScript(troupe, line, { env }).then(() => troupe.close()))

    expect(message).toMatch(/^sh ran .*claude, and no worker matches.*claude.? -p hi/s)
    expect(message).toContain("worker: { host: claudeCode(), spawnedBy: 'sh'")
    expect(existsSync(join(troupe.home, 'ran'))).toBe(false)
    await troupe.close().catch(() => {})
  })

  test("does not run because its name is an argument of the agent's program", async () => {
    const dir = scratchDir()
    install(dir)
    await using troupe = await createTroupe()
    const host = command({ command: 'sh', args: ['-c', '"$1" -p hi; echo done; exec cat', '--agent', 'claude'] })
    const spawning = troupe.spawn({ sh: { host, env: { PATH: `${dir}:/usr/bin:/bin` } } })

    const { message } = await failureOf(
      spawning.then(({ sh }) => sh.waitFor({ type: 'output', text: 'done' })).then(() => troupe.close()),
    )

    expect(message).toMatch(/^sh ran .*claude, and no worker matches/s)
    await troupe.close().catch(() => {})
  })

  test("counts as missing for --version, and yields to the test's own fake or its choice of a command", async () => {
    const dir = scratchDir()
    install(dir)
    await using troupe = await createTroupe()
    const fakes = join(troupe.home, 'fakes')
    mkdirSync(fakes)
    install(fakes)
    const PATH = `${dir}:/usr/bin:/bin`

    const probe = await runScript(troupe, 'claude --version || echo missing', { env: { PATH } }, 'probe')
    const fake = await runScript(troupe, 'claude -p hi', { env: { PATH: `${fakes}:${PATH}` } }, 'fake')
    const { own } = await troupe.spawn({
      own: { host: command({ command: 'claude' }), env: { PATH }, allowExit: true },
    })

    expect([probe.lines, fake.lines]).toEqual([['missing'], ['decoy']])
    await own.waitFor({ type: 'output', text: 'decoy' })
  })
})

test.skipIf(process.platform === 'win32')('tmux and screen keep their sockets in the scratch home', async () => {
  await using troupe = await createTroupe({ confine: false })

  const { lines } = await runScript(troupe, 'echo "$TMUX_TMPDIR"; echo "$SCREENDIR"')

  expect(lines).toEqual([join(troupe.home, 'tmp'), join(troupe.home, '.screen')])
})
