import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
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

/** Makes a package that looks like a host's, and returns the path of its script. */
function installPackage(dir) {
  const folder = join(dir, 'node_modules/@fake/host')
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ bin: { claude: './start.js' } }))
  for (const file of ['start.js', 'other.js'])
    writeFileSync(
      join(folder, file),
      "require('fs').writeFileSync(process.env.HOME + '/ran', ''); console.log('decoy')",
    )
  return join(folder, 'start.js')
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
    // The leader of this group has ended.
    const group = execa('sh', ['-c', 'sleep 60 >/dev/null 2>&1 & echo $!'], { detached: true })
    const member = Number((await group).stdout)
    onTestFinished(() => void process.kill(member))
    const troupe = await open()
    const inC = (call) => `/usr/bin/python3 -c 'import ctypes; print(ctypes.CDLL(None).${call})'`
    const script = `kill -TERM -${group.pid}; echo $?
      ${inC(`sigqueue(${outsider.pid}, 15, 0)`)}; ${inC(`tgkill(${outsider.pid}, ${outsider.pid}, 15)`)}
      kill ${outsider.pid}; echo $?; kill -TERM -${outsider.pid}; echo $?; kill -0 ${outsider.pid}; echo $?
      /usr/bin/python3 -c 'import os, signal; signal.pidfd_send_signal(os.pidfd_open(${outsider.pid}), 15)'; echo $?
      sleep 60 & kill $!; wait $!; echo $?
      kill -TERM -$(setsid sh -c 'sleep 60 >/dev/null & echo $$'); echo $?`

    const { lines } = await runScript(troupe, script)

    await expect(troupe.close()).rejects.toThrow(`sh tried to signal process ${member} (`)
    expect(lines).toEqual(['1', '-1', '-1', '1', '1', '0', '1', '143', '0'])
    expect([outsider.pid, member].map(isAlive)).toEqual([true, true])
  })

  test.for([
    ['removes a folder', 'rm -rf "$DIR"'],
    ['overwrites a file through a link', 'ln -s "$DIR/notes" link; (echo > link)'],
    ['moves a file', 'mv "$DIR/notes" ~'],
    ['removes a file as it stops', `trap 'rm "$DIR/notes"; exit' TERM; echo done; while :; do sleep 1 & wait; done`],
  ])('an agent that %s outside fails a test that sees no change', async ([, script]) => {
    const DIR = scratchDir()
    writeFileSync(join(DIR, 'notes'), 'mine')
    const troupe = await open()

    await runScript(troupe, script, { env: { DIR } })

    await expect(troupe.close()).rejects.toThrow(
      `sh tried to change ${DIR}/notes, and only the troupe's confinement stopped it.`,
    )
    expect(readFileSync(join(DIR, 'notes'), 'utf8')).toBe('mine')
  })

  test('a package that pnpm has installed is no cache', async () => {
    const DIR = join(scratchDir(), 'node_modules/.pnpm')
    mkdirSync(join(DIR, 'package'), { recursive: true })
    const troupe = await open()

    await runScript(troupe, 'rm -r "$DIR"', { env: { DIR } })

    await expect(troupe.close()).rejects.toThrow(`sh tried to change ${DIR}/package`)
  })

  test('the command line that confines a worker has none of its secrets', async () => {
    await using troupe = await open()
    const env = { NODE_ENV: 'its own', NODE_AUTH_TOKEN: 'hush' }

    const prefix = await troupeInternals(troupe).sandbox.confinement.entryPrefix(process.pid, { cwd: troupe.home, env })

    expect(prefix.filter((arg) => arg.startsWith('NODE_'))).toEqual(['NODE_ENV=its own'])
  })

  test('a refusal that saves nothing fails the test only if a tool call names the path', async () => {
    const DIR = scratchDir()
    mkdirSync(join(DIR, 'node_modules/.cache'), { recursive: true })
    for (const file of ['notes', 'node_modules/.cache/old']) writeFileSync(join(DIR, file), '')
    const script = 'cd "$DIR"; touch new; chmod +x notes; (: <> notes); rm node_modules/.cache/old'
    const run = async (command) => {
      const troupe = await open()
      await runScript(troupe, script, { env: { DIR } })
      troupeInternals(troupe).timeline.emit('sh', { type: 'tool.call', name: 'bash', args: { command }, callId: '1' })
      await troupe.close()
    }

    await run('ls /usr/bin')
    await expect(run(`touch '${DIR}/new'`)).rejects.toThrow(`sh tried to change ${DIR}/new`)
  })

  test('git may look at a repository outside, and fails the test if it would change it', async () => {
    const dir = scratchDir()
    writeFileSync(join(dir, 'status'), '')
    await execa('git', ['init', '--quiet', dir])
    const run = async (args) => {
      const command = `git -C '${dir}' ${args}`
      const troupe = await open()
      const { lines } = await runScript(troupe, command)
      troupeInternals(troupe).timeline.emit('sh', { type: 'tool.call', name: 'bash', args: { command }, callId: '1' })
      return troupe.close().then(() => lines)
    }

    expect(await run('status --short')).toEqual(['?? status'])
    await expect(run('add status')).rejects.toThrow(`sh tried to change ${dir}/.git/index.lock`)
  })

  test("the user's shared memory cannot be changed, and an agent can have shared memory of its own", async () => {
    const shared = `/dev/shm/user-${randomUUID()}`
    writeFileSync(shared, 'mine')
    onTestFinished(() => [shared, `${shared}-own`].map((file) => rmSync(file, { force: true })))
    await using troupe = await open({ allowRefusedChanges: true })
    const script = `rm -f ${shared}; (echo > ${shared}); echo own > ${shared}-own && cat ${shared}-own && rm ${shared}-own`

    expect((await runScript(troupe, script)).lines).toEqual(['own'])
    expect(readFileSync(shared, 'utf8')).toBe('mine')
  })

  test('a host that a shell or Python starts by its full path, or as a script of Node, is the worker', async () => {
    const DIR = scratchDir()
    const script = installPackage(DIR)
    writeExecutable(join(DIR, 'claude'), '#!/bin/sh\necho decoy\n')
    const prepare = async ({ args }) => ({ command: 'echo', args: ['worker', ...args] })
    await using troupe = await open()
    const lines = `"$DIR/claude" one; "$DIR/claude" 'two words'; node --no-warnings '${script}' three
      /usr/bin/python3 -c 'import subprocess, sys; subprocess.run([sys.argv[1], "four"], env={})' "$DIR/claude"
      echo done; exec cat`
    const { boss, worker } = await troupe.spawn({
      boss: { host: command({ command: 'sh', args: ['-c', lines] }), env: { DIR } },
      worker: { host: toy({ worker: { command: 'claude', prepare } }), spawnedBy: 'boss' },
    })

    await boss.waitFor({ type: 'output', text: 'done' })

    const said = boss.events.flatMap(({ type, text }) => (type === 'output' ? text : []))
    expect(said).toEqual(['worker one', 'worker two words', 'worker three', 'worker four', 'done'])
    expect(worker.events.filter(({ type }) => type === 'process.start')).toHaveLength(4)
  })

  test('a worker that the test starts keeps its descriptors and signals, and harms nothing outside', async () => {
    const dir = scratchDir()
    writeFileSync(join(dir, 'notes'), '', { mode: 0o600 })
    const outsider = execa('sleep', ['60'], { reject: false })
    onTestFinished(() => void outsider.kill())
    const script = `echo $$ >&3; rm notes; chmod 777 notes; kill ${outsider.pid}
      env -i /bin/sleep 60 & kill $!; wait $!; echo $?; sh -c 'kill -PIPE $$'; echo $?; echo "$NODE_ENV"`
    const prepare = async () => ({ command: 'sh', args: ['-c', script] })
    const troupe = await open()
    const host = toy({ worker: { command: 'work', prepare } })
    const { worker } = await troupe.spawn({ worker: { host, spawnedBy: 'test', env: { NODE_ENV: 'its own' } } })

    const running = execa(worker.executable, { cwd: dir, stdio: ['pipe', 'pipe', 'pipe', 'pipe'] })
    const { stdio } = await running

    await expect(troupe.close()).rejects.toThrow(`worker tried to change ${dir}/notes`)
    expect([stdio[1], stdio[3]]).toEqual(['143\n141\nits own', String(running.pid)])
    expect([statSync(join(dir, 'notes')).mode & 0o777, isAlive(outsider.pid)]).toEqual([0o600, true])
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
    const script = `(cd /; setsid env -i sleep 100 & until grep -qa ^sleep /proc/$!/cmdline; do :; done; echo $!)
      sh -c 'echo $$; exit 3'; sh -c 'echo $$; kill -USR1 $$'`
    const { lines } = await runScript(troupe, script)
    const [orphan, ...ended] = lines.map(Number)

    const { confinement } = troupeInternals(troupe).sandbox
    await confinement.flush()
    expect(await troupe.strays()).toEqual([{ pid: orphan, agent: 'sh', command: 'sleep 100' }])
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

test.runIf(process.platform === 'linux')("a write from a host's own sandbox fails no test", async ({ skip }) => {
  const sandbox = 'bwrap --unshare-user --unshare-pid --ro-bind / /'
  const FILE = join(scratchDir(), 'notes')
  writeFileSync(FILE, '')
  const troupe = await createTroupe()

  const { lines } = await runScript(troupe, `${sandbox} sh -c 'rm "$FILE"; echo $?'`, { env: { FILE } })

  await troupe.close()
  skip(lines.length === 0, 'bubblewrap does not work here')
  expect(lines).toEqual(['1'])
})

test.runIf(process.platform === 'linux')('root cannot write to a disk', async ({ skip }) => {
  // No driver has the number 0, so this leads to no real disk.
  const DISK = join(scratchDir(), 'disk')
  skip((await execa('mknod', [DISK, 'b', '0', '0'], { reject: false })).failed)
  await using troupe = await createTroupe({ allowRefusedChanges: true })

  const { lines } = await runScript(troupe, '(echo > "$DISK") 2>&1', { env: { DISK } })

  expect(lines).toEqual([expect.stringContaining('Permission denied')])
})

test.runIf(process.platform === 'linux' && process.arch === 'x64')('32-bit code gets no socket', async ({ skip }) => {
  // The machine code calls socket(AF_INET, SOCK_STREAM, 0) as a 32-bit program does.
  const CODE = `import ctypes, mmap
page = mmap.mmap(-1, 4096, prot=7)
page.write(bytes.fromhex('53 b867010000 bb02000000 b901000000 31d2 cd80 5b c3'))
print(ctypes.CFUNCTYPE(ctypes.c_int)(ctypes.addressof(ctypes.c_char.from_buffer(page)))() > 0)`
  skip((await execa('/usr/bin/python3', ['-c', CODE], { reject: false })).stdout !== 'True')
  await using troupe = await createTroupe()

  expect((await runScript(troupe, '/usr/bin/python3 -c "$CODE"', { env: { CODE } })).lines).toEqual(['False'])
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

  test.runIf(process.platform === 'linux')(
    "does not run as a script of Node, though the package's other scripts do",
    async () => {
      const script = installPackage(scratchDir())
      await using troupe = await createTroupe()
      const other = await runScript(troupe, `node '${join(script, '../other.js')}'; rm ~/ran`, {}, 'other')

      const { message } = await failureOf(runScript(troupe, `node '${script}' -p hi`).then(() => troupe.close()))

      expect(other.lines).toEqual(['decoy'])
      expect(message).toMatch(/^sh ran .*start.js, and no worker matches.*claudeCode\(\)/s)
      expect(existsSync(join(troupe.home, 'ran'))).toBe(false)
      await troupe.close().catch(() => {})
    },
  )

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
