import { once } from 'node:events'
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { printed, startCli } from '../../test/support/cli.ts'
import { scratchDir, writeExecutable } from '../../test/support/scratch.ts'

const ENTRY = 'node_modules/@deepseek-ai/dsh/lib/bin.js'
const LIBRARY = 'node_modules/@deepseek-ai/dsh/lib/library.js'

// Writes the executable first, so that a download which is cut short looks as complete as it can.
const NPM = `#!${process.execPath}
const fs = require('node:fs')
const { CALLS, GATE, MODE } = process.env
if (process.argv[2] === 'config') return console.log('http://127.0.0.1:9/')
fs.appendFileSync(CALLS, [...process.argv.slice(2), process.env.pnpm_config_registry].join(' ') + '\\n')
if (MODE !== 'empty') {
  fs.mkdirSync(require('node:path').dirname('${ENTRY}'), { recursive: true })
  fs.writeFileSync('${ENTRY}', '')
  fs.writeFileSync('${LIBRARY}', 'whole')
}
console.log('chatter\\nProgress: resolved 1')
if (GATE) require('node:net').connect(Number(GATE), '127.0.0.1').resume()
if (MODE === 'fail') {
  console.error('ERR_PNPM_FETCH_503')
  process.exitCode = 1
}
`

function setUp() {
  const dir = scratchDir()
  const hosts = join(dir, 'cache/hosts')
  const env = { PATH: join(dir, 'bin'), CALLS: join(dir, 'calls') }
  writeExecutable(join(dir, 'bin/npm'), NPM)
  return {
    dir,
    hosts,
    install: (more) => startCli(dir, ['install', 'dsh'], { ...env, ...more }),
    calls: () => readFileSync(env.CALLS, 'utf8').trimEnd().split('\n'),
  }
}

/** Keeps the stand-in npm running until `open()`. */
async function startGate() {
  const server = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  const arrived = once(server, 'connection').then(([socket]) => socket.on('error', () => {}))
  await once(server, 'listening')
  return { env: { GATE: String(server.address().port) }, open: async () => (await arrived).end() }
}

test('installs from the pins with no script allowed, and only once', async () => {
  const { hosts, install, calls } = setUp()

  const first = await install()
  const second = await install()

  const folder = join(hosts, readdirSync(hosts)[0])
  // As readable as its parent: an image may install as root, and run its tests as another user.
  expect(statSync(folder).mode).toBe(statSync(hosts).mode)
  expect(first.stdout.split('\n')).toEqual([
    expect.stringMatching(/^Installing dsh \d/),
    '  Progress: resolved 1',
    expect.stringContaining(` in ${folder}`),
  ])
  expect(second).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(`is already installed in ${folder}`) })
  expect(calls()).toEqual([expect.stringContaining('install --frozen-lockfile --ignore-scripts')])
  expect(readFileSync(join(folder, 'pnpm-lock.yaml'), 'utf8')).toBe(
    readFileSync(new URL('../../pins/dsh/lock.yaml', import.meta.url), 'utf8'),
  )
})

test('of two at once, one downloads and the other waits for it', async () => {
  const { hosts, install, calls } = setUp()
  const gate = await startGate()
  const first = install(gate.env)
  await printed(first, 'Progress')
  const second = install()
  await printed(second, 'Waiting for another install of dsh')

  await gate.open()

  expect(await first).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Installed dsh') })
  expect(await second).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('already installed') })
  expect(calls()).toHaveLength(1)
  expect(readdirSync(hosts)).toHaveLength(1)
})

test.for([
  ['a failed download', { MODE: 'fail' }, /^Could not install dsh.*ERR_PNPM_FETCH_503/s],
  ['a download without the executable', { MODE: 'empty' }, /the download lacks @deepseek-ai\/dsh/],
  ['a missing npm', { PATH: '/nonexistent' }, /npm is not on PATH/],
])('%s names the cause and leaves nothing', async ([, env, message]) => {
  const { hosts, install } = setUp()

  expect(await install(env)).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(message) })
  expect(readdirSync(hosts)).toEqual([])
})

test('a killed install does not count, does not block the next, and is swept once it is old', async () => {
  const { dir, hosts, install } = setUp()
  const gate = await startGate()
  const killed = install(gate.env)
  await printed(killed, 'Progress')

  killed.kill('SIGKILL')
  await Promise.all([killed, gate.open()])

  const [partial] = readdirSync(hosts)
  expect((await startCli(dir, ['doctor', 'dsh'])).stdout).toContain('dsh is not installed')
  await install({ MODE: 'fail' })
  // It could belong to an install in another container.
  expect(readdirSync(hosts)).toEqual([partial])
  utimesSync(join(hosts, partial), 0, 0)
  expect((await install()).exitCode).toBe(0)
  expect(readdirSync(hosts)).toEqual([expect.stringMatching(/^dsh-/)])
})

test('an install that has lost its executable is replaced', async () => {
  const { hosts, install } = setUp()
  await install()
  const folder = join(hosts, readdirSync(hosts)[0])
  rmSync(join(folder, ENTRY))
  mkdirSync(join(folder, 'debris'))

  expect((await install()).stdout).toContain('Installed dsh')
  expect(readdirSync(folder)).not.toContain('debris')
})

async function installed() {
  const setting = setUp()
  await setting.install()
  const folder = join(setting.hosts, readdirSync(setting.hosts)[0])
  return { ...setting, folder, library: join(folder, LIBRARY) }
}

test.for([
  ['deleted', rmSync, 'is missing'],
  ['cut short', (file) => truncateSync(file, 2), 'has 2 bytes in place of 5'],
])('a file that was %s is named by doctor, and brought back by install', async ([, damage, message]) => {
  const { dir, library, install } = await installed()
  damage(library)

  const doctor = await startCli(dir, ['doctor', 'dsh'])
  const repair = await install()

  expect(doctor).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(`${LIBRARY} ${message}`) })
  expect(doctor.stdout).toContain('dsh is damaged. Run: npx troupe install dsh')
  expect(repair.stdout).toMatch(new RegExp(`^Repairing dsh .*${message}`))
  expect(readFileSync(library, 'utf8')).toBe('whole')
})

test('an install without a readable inventory is compared with a download, and only replaced if it differs', async () => {
  const { folder, library, install } = await installed()
  const inventory = join(folder, 'inventory.json')
  mkdirSync(join(folder, 'untouched'))
  rmSync(inventory)

  await install()
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(['inventory.json', 'untouched']))

  writeFileSync(inventory, '{"node_mod')
  rmSync(library)
  await install()
  expect(readFileSync(library, 'utf8')).toBe('whole')
})

test("pnpm is told npm's registry, and neither its own scripts nor a package's are run", async () => {
  const { install, calls } = setUp()

  await install()

  expect(calls()).toEqual([
    expect.stringMatching(/^exec .*--ignore-scripts -- pnpm.*--ignore-scripts.* http:\/\/127.0.0.1:9\/$/),
  ])
})
