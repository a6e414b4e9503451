import { join } from 'node:path'
import { execa } from 'execa'
import { describe, vi } from 'vitest'
import { gate, httpError, repeat, text, toolCall, when } from '../../mock-llm/index.ts'
import { isAlive } from '../../test/support/alive.ts'
import { writeExecutable } from '../../test/support/scratch.ts'
import { failureOf, toy } from '../../test/support/toy/toy.ts'
import { toyWorker as host } from '../../test/support/toy/worker-host.ts'
import { troupeInternals } from '../core/internals.ts'
import { createTroupe } from '../features/open-troupe.ts'
import { findTaskArrows } from '../features/trace/arrows.ts'
import { command } from '../hosts/command/index.ts'
import { defineMcpHost } from '../hosts/kit/mcp/index.ts'
import { expect, test } from '../vitest/index.ts'

const instant = toy({ worker: { command: 'instant', prepare: async () => ({ command: 'true', args: [] }) } })
const shell = { host: command({ command: 'sh' }) }
const worker = (options = {}) => ({ host, spawnedBy: 'boss', ...options })
const story = (events) => events.map(({ type }) => type).filter((type) => !type.startsWith('llm.'))

test("a launch keeps its caller's arguments, variables, stdio, pid and exit status", async ({ troupe }) => {
  const script = [toolCall('env'), text('done'), httpError(400)]
  const { boss, alice } = await troupe.spawn({ boss: shell, alice: worker({ script, env: { 'odd.name': "it's" } }) })
  await expect(alice).not.toHaveEvent({ type: 'process.start' })

  await boss.write(`toy --version; MINE='a=b c' toy '--odd=$(x) "y"' 'the task' '' & wait $!; echo "$! exited $?"`)
  // No wait comes between: the launch that is still to come keeps the troupe from being at rest.
  const early = await failureOf(expect(alice).not.toHaveEvent({ type: 'message.assistant' }))
  expect(early.message).toMatch(/alice logged .* and should not have/)
  await boss.waitFor({ type: 'output', text: `${alice.pid} exited 0` })
  await alice.waitFor({ type: 'process.exit' })
  await expect(boss).toHaveEventsInOrder([{ text: 'toy 1.0' }, { text: `${alice.pid} says done` }])

  const turn = ['turn.start', 'message.user', 'tool.call', 'tool.result', 'message.assistant', 'turn.end']
  expect(story(alice.events)).toEqual(['process.start', ...turn, 'process.exit'])
  expect(alice.events[0]).toMatchObject({ phase: 1, args: ['--odd=$(x) "y"', 'the task', ''], cwd: boss.cwd })
  const result = await alice.waitFor({ type: 'tool.result', raw: 'logged', session: alice.session })
  expect(JSON.parse(result.text)).toMatchObject({ MINE: 'a=b c', 'odd.name': "it's", TROUPE_AGENT: 'alice' })
  expect(story(await alice.sessionLog())).toEqual(turn.slice(1, -1))
  expect(findTaskArrows(troupe.events)).toMatchObject([
    { kind: 'ask', from: 'boss', to: 'alice', text: 'the task' },
    { kind: 'reply', from: 'alice', to: 'boss', text: 'done' },
  ])

  // A login shell sets a PATH of its own.
  await boss.write(`echo again | sh -lc 'toy --no-log'; echo "exited $?"`)
  await expect(boss).toHaveEvent({ type: 'output', text: 'exited 3' })
  await expect(alice).toHaveEventsInOrder([
    { type: 'process.start', phase: 2 },
    { type: 'message.user', text: 'again' },
    { type: 'turn.end', status: 'failed' },
  ])
  await expect(alice.sessionLog()).rejects.toThrow('It keeps no log, as boss runs it. Use alice.events.')
  await expect(alice.prompt('hi')).rejects.toThrow('alice.prompt() is not possible: boss starts it')
})

test("a Node parent's shell command reaches the worker, and not another program of that name", async ({ troupe }) => {
  const decoy = writeExecutable(join(troupe.home, 'other bin', 'toy'), '#!/bin/sh\necho decoy\n')
  const program = `
    const { exec, execSync, spawnSync } = require('node:child_process')
    const [, decoy] = process.argv
    const env = { ...process.env, PATH: require('node:path').dirname(decoy) + ':' + process.env.PATH }
    console.log(String(execSync('"' + decoy + '" task')).trim())
    console.log(String(spawnSync('toy task', { shell: true, env }).stdout).trim())
    console.log(String(execSync('echo "a; toy b"')).trim())
    exec('toy task', { env }, (_, stdout) => console.log(stdout.trim()))
    process.stdin.resume()`
  const { boss } = await troupe.spawn({
    boss: { host: command({ command: process.execPath, args: ['-e', program, decoy] }) },
    alice: worker({ script: ['one', 'two', 'three'].map((word) => text(word)) }),
  })

  await expect(boss).toHaveEventsInOrder(
    [/says one/, /says two/, /^a; toy b$/, /says three/].map((line) => ({ type: 'output', text: line })),
  )
})

test('workers are told apart by arguments, directory and prompt, and a pool shares one entry', async ({ troupe }) => {
  const [held, released] = [gate(text('never')), gate(text('late'))]
  const { boss, byArgs, byCwd, byPrompt, pool } = await troupe.spawn({
    boss: { ...shell, files: { 'sub/file': '' } },
    byArgs: worker({ match: { args: ['--fast'] }, script: [text('one')] }),
    byCwd: worker({ match: { cwd: 'sub' }, script: [text('two')] }),
    byPrompt: worker({ match: { prompt: /review/ }, script: [text('three')] }),
    pool: worker({ script: [when('job 1', held), when('job 2', released)] }),
  })
  await boss.write(`toy --fast a & (cd sub; toy b) & echo 'review it' | toy & toy 'job 1' & toy 'job 2' &`)
  await released.arrived
  expect(await pool.kill({ once: held })).toEqual({ code: null, signal: 'SIGKILL' })
  const { phase } = await pool.waitFor({ type: 'process.exit' })
  expect(pool.events.filter(({ type }) => type === 'fault')).toMatchObject([{ kind: 'kill', phase }])

  const busy = await failureOf(expect(boss).not.toHaveEvent({ type: 'tool.call' }, { timeout: 50 }))
  expect(busy.message).toMatch(/never came to rest[\s\S]*pool is running/)
  await pool.freeze()
  released.release()
  await expect(pool).not.toHaveEvent({ type: 'message.assistant', raw: 'logged' })
  await pool.thaw()
  await expect(pool).toHaveEventCount({ type: 'message.assistant', text: 'late' }, 1)
  await expect(pool.kill()).rejects.toThrow('Cannot kill pool: it has ended.')

  const prompts = [byArgs, byCwd, byPrompt].map(({ llm }) => llm.requests.map(({ text }) => text))
  expect(prompts).toEqual([['a'], ['b'], ['review it']])
  expect(byCwd.cwd).toBe(join(boss.cwd, 'sub'))
  expect(await troupe.strays()).toEqual([])
})

test('a Node parent that goes around PATH reaches the worker, and tells how it exited', async ({ troupe }) => {
  const { boss, alice } = await troupe.spawn({
    boss: {
      host: command({ command: 'node', args: ['main.mjs'] }),
      allowExit: true,
      files: {
        'vendor/toy': 'not the pinned one',
        'main.mjs': `import { execFile, execFileSync } from 'node:child_process'
          execFileSync('vendor/toy', ['first'])
          execFile('vendor/toy', ['second'], { env: {} }, () => {})`,
      },
    },
    alice: worker({ script: [text('ok'), httpError(400)] }),
  })
  await expect(alice).toHaveEvent({ type: 'process.exit', code: 3, signal: null })
  await boss.waitFor({ type: 'process.exit' })
  await expect(alice.waitFor({ type: 'tool.call' })).rejects.toThrow('It has ended, and boss has ended too.')
})

test("the test's own worker gets what the calling code sets, and none of the test's environment", async ({
  troupe,
}) => {
  vi.stubEnv('SECRET_KEY', 'real')
  const held = gate(text('never'))
  const { alice, bob } = await troupe.spawn({
    alice: worker({ spawnedBy: 'test', script: [toolCall('env'), text('hi')] }),
    bob: worker({ spawnedBy: 'test', script: [held] }),
  })
  const { stdout } = await execa(alice.executable, ['task'], { env: { MINE: '1' } })
  expect(stdout).toBe(`${alice.pid} says hi`)
  const env = JSON.parse((await alice.waitFor({ type: 'tool.result' })).text)
  expect([env.MINE, env.SECRET_KEY, env.HOME]).toEqual(['1', undefined, troupe.home])
  await expect(alice).toHaveEvent({ type: 'process.exit', code: 0 })

  const running = execa(bob.executable, ['task'], { reject: false })
  expect(await bob.stop({ once: held })).toEqual({ code: null, signal: 'SIGTERM' })
  expect((await running).signal).toBe('SIGTERM')
  vi.unstubAllEnvs()
})

describe('fails the test', () => {
  async function failure(workers, line, options = {}) {
    const troupe = await createTroupe()
    const { boss } = await troupe.spawn({ boss: { ...shell, ...options }, ...workers })
    await boss.write(`${line}; echo over; exit`).catch(() => {})
    await boss.waitFor({ type: 'output', text: 'over' }).catch(() => {})
    return (await failureOf(troupe.close())).message
  }
  const any = repeat(text('ok'))

  test('for a launch of a host that has no worker, which never reaches the one on the machine', async () => {
    const message = await failure({ alice: worker() }, `claude --version; claude -p 'fix it'`)
    expect(message).toContain('boss ran claude, and no worker matches that launch.')
    expect(message).toContain('claude -p "fix it"')
    expect(message).toContain("worker: { host: claudeCode(), spawnedBy: 'boss', script: [text('done')] }")
  })

  test('for a prompt that fits nobody, or two workers', async () => {
    const [alice, bob] = ['plan', 'review'].map((prompt) => worker({ match: { prompt }, script: [any] }))
    expect(await failure({ alice }, 'toy deploy')).toMatch(/no worker matches[\s\S]*match: { prompt: 'deploy' }/)
    expect(await failure({ alice, bob }, `toy 'review the plan'`)).toContain('fits alice and bob equally well')
    expect(await failure({ alice, bob: { ...bob, env: { A: '1' } } }, 'echo plan | toy')).toContain('variables differ')
  })

  test('for a worker that is never launched, or has steps left', async () => {
    const workers = {
      alice: worker({ match: { args: 'a' }, script: [text('one'), text('two')] }),
      bob: worker({ match: { args: 'b' }, allowUnusedSteps: true }),
      carol: worker({ match: { args: 'c' }, script: [any], allowNoLaunch: true }),
    }
    const message = await failure(workers, 'toy a; toy --refuse a', { allowExit: true })
    expect(message).toMatch(/toy --refuse a\s+ended before any model request[\s\S]*Output of boss: [\s\S]*unknown flag/)
    expect(message).toMatch(/alice[\s\S]*text\('two'\)[\s\S]*bob was never launched: boss did not run toy/)
    expect(message).not.toContain('carol')
  })
})

test('a launch comes after the exit of the one before it', async ({ troupe }) => {
  const { boss, alice } = await troupe.spawn({ boss: shell, alice: worker({ host: instant }) })
  await boss.write('for i in 1 2 3 4 5 6 7 8; do instant; done')
  await expect(alice).toHaveEventCount({ type: 'process.exit' }, 8)
  expect(story(alice.events)).toEqual(Array(8).fill(['process.start', 'process.exit']).flat())
})

/** A worker that is nothing but its one MCP server, which gets none of the worker's variables. */
function serverAsWorker(source, program = process.execPath, wrapper = []) {
  return defineMcpHost({
    ...toy(),
    mcpServers: { notes: { command: program, args: ['-e', source] } },
    mcpTool: (_, tool) => tool,
    worker: {
      command: 'bare',
      prepare: async ({ mcp: { servers } }) => ({
        command: 'env',
        args: ['-i', ...wrapper, servers.notes.command, ...servers.notes.args],
      }),
    },
  })
}

test('what coverage adds reaches a worker of the test, and its MCP servers', async ({ troupe }) => {
  troupeInternals(troupe).extensions.push({ env: () => ({ PROBE: 'on' }) })
  const printer = toy({ worker: { command: 'print', prepare: async () => ({ command: 'printenv', args: ['PROBE'] }) } })
  const workers = await troupe.spawn({
    alice: { host: printer, spawnedBy: 'test' },
    bob: { host: serverAsWorker('console.error(process.env.PROBE); process.stdin.resume()'), spawnedBy: 'test' },
  })
  for (const { name, executable } of Object.values(workers))
    expect.soft((await execa(executable, { input: '', reject: false, all: true })).all, name).toBe('on')
})

test.for([
  ['crashes', ['console.error("no database"); process.exit(3)'], /notes exited with code 3.*no database/s],
  ['ends before it has listed its tools', ['console.error("usage: notes")'], /notes exited with code 0.*usage: notes/s],
  ['is not there', ['', 'no-such-server'], /notes could not be started.*no-such-server/],
])("a worker's MCP server that %s fails the test under strict", async ([, server, message]) => {
  const troupe = await createTroupe({ strict: true })
  const { alice } = await troupe.spawn({ alice: { host: serverAsWorker(...server), spawnedBy: 'test' } })
  await execa(alice.executable, { reject: false })
  await expect(troupe.close()).rejects.toThrow(message)
})

test("a worker's MCP server that is not there also fails a test that ends while the worker runs", async () => {
  const troupe = await createTroupe({ strict: true })
  const host = serverAsWorker('', 'no-such-server', ['sh', '-c', '"$@"; echo tried; exec sleep 600', 'sh'])
  const { boss } = await troupe.spawn({ boss: shell, alice: worker({ host }) })
  await boss.write('bare')
  await boss.waitFor({ type: 'output', text: 'tried' })
  await expect(troupe.close()).rejects.toThrow('notes could not be started')
})

test("a worker's MCP server that the test kills before it has listed its tools fails nothing", async () => {
  const troupe = await createTroupe({ strict: true })
  const host = serverAsWorker('process.stdin.resume()', 'node', ['sh', '-c', '"$@"; true', 'sh'])
  const { alice } = await troupe.spawn({ alice: { host, spawnedBy: 'test' } })
  await Promise.all([execa(alice.executable), troupe.helper('notes').kill({ once: { type: 'mcp.start' } })])
  await expect(troupe.close()).resolves.toBeUndefined()
})

test('a jump of the clock is refused for a worker of the test, which it would not reach', async ({ troupe }) => {
  troupe.intercept('clock')
  await troupe.spawn({ alice: worker({ spawnedBy: 'test', allowNoLaunch: true }) })
  await expect(troupe.jumpClock(1000)).rejects.toThrow(
    "alice is not intercepted, because the test's own code starts it.",
  )
})

test('an agent without workers that misses a host is shown the entry to add', async ({ troupe }) => {
  const { boss } = await troupe.spawn({
    boss: { env: { PATH: '/nowhere' }, host: command({ command: '/bin/sh' }), allowExit: true },
  })
  await boss.write('codex exec task; exit')
  await expect(boss.waitFor({ type: 'turn.end' })).rejects.toThrow("worker: { host: codex(), spawnedBy: 'boss',")
})

test('a worker that still runs ends with the test', async () => {
  const troupe = await createTroupe()
  const held = gate(text('never'))
  const { boss, alice } = await troupe.spawn({ boss: shell, alice: worker({ script: [held] }) })
  await boss.write('toy task')
  await held.arrived
  await troupe.close()
  expect(isAlive(alice.pid)).toBe(false)
})

test.for([
  [{ a: worker({ spawnedBy: 'bos' }) }, "'a' is to be spawned by 'bos', but the agents are: boss, a."],
  [{ a: worker({ spawnedBy: 'b' }), b: worker({ spawnedBy: 'a' }) }, 'goes in a circle: a -> b -> a'],
  [{ a: worker(), b: worker() }, "Nothing tells 'a' from 'b' when boss runs toy."],
  [{ a: worker({ match: { promt: 'x' } }) }, "there is no option 'promt'"],
  [{ a: worker({ permissions: 'allow' }) }, "cannot take 'permissions': its permission asks go to its parent."],
  [{ a: worker({ cwd: 'x' }) }, 'boss chooses its working directory'],
  [{ a: { host, match: {} } }, "cannot take 'match': it has no 'spawnedBy'"],
  [{ a: worker({ host: toy() }) }, 'toy does not support spawnedBy'],
  [{ a: worker(), b: { host, after: 'a' } }, "'b' cannot start after 'a'"],
])('refuses bad options (%#)', async ([agents, message], { troupe }) => {
  await expect(troupe.spawn({ boss: shell, ...agents })).rejects.toThrow(message)
})
