// Coverage, watch mode and the debugger, on the project in fixtures/daily-loop/.
import { once } from 'node:events'
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { root, startVitest } from '../test/support/nested-run.ts'
import { isQuick, isSelected } from './hosts/selection.ts'

const NODE_HOSTS = ['dsh', 'pi'].filter((name) => isSelected(name))

// The copy is inside the repository, where 'agent-troupe' can be imported.
function copyProject() {
  const dir = mkdtempSync(join(root, '.cache', 'daily-loop-'))
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }))
  cpSync(join(root, 'fixtures/daily-loop'), dir, { recursive: true })
  return dir
}

function start(dir, args, env = {}) {
  const run = startVitest(args, { cwd: dir, config: 'vitest.config.ts', env })
  onTestFinished(async () => {
    run.kill()
    await run
  })
  let unread = ''
  run.all.on('data', (chunk) => {
    unread += chunk
  })
  /** The output up to the next match. */
  const read = async (pattern) => {
    const ended = run.then(({ all }) => Promise.reject(new Error(`Vitest ended before ${pattern}:\n${all}`)))
    ended.catch(() => {})
    while (!pattern.test(unread)) await Promise.race([once(run.all, 'data'), ended])
    const { 0: match, index } = pattern.exec(unread)
    const text = unread.slice(0, index + match.length)
    unread = unread.slice(text.length)
    return text
  }
  return { run, read }
}

/** For each line of the file that ends in a comment: whether it ran. Also how often each side of each branch did. */
async function cover(file, args, env) {
  const dir = copyProject()
  const { exitCode, all } = await start(dir, ['run', '--coverage', ...args], env).run
  expect(exitCode, all).toBe(0)
  const path = join(dir, 'src', file)
  const { statementMap, s, b } = JSON.parse(readFileSync(join(dir, 'coverage/coverage-final.json'), 'utf8'))[path]
  const counts = (line) => Object.keys(s).flatMap((id) => (statementMap[id].start.line === line ? s[id] : []))
  const lines = readFileSync(path, 'utf8').split('\n')
  const marked = lines.flatMap((text, index) =>
    text.includes(' // ') ? [[text.split(' // ')[1], counts(index + 1)]] : [],
  )
  return {
    output: all,
    branches: Object.values(b),
    ran: Object.fromEntries(marked.map(([mark, all]) => [mark, Math.max(...all)])),
  }
}

describe.skipIf(isQuick)('coverage', { timeout: 120_000 }, () => {
  test.for(NODE_HOSTS)('counts the true lines and branches of a TypeScript plugin on %s', async (host) => {
    const { ran, branches } = await cover('size.ts', ['plugin', '-t', `measures on ${host}`])

    expect(ran).toEqual({ 'never runs': 0, 'before kill': 1, 'before stop': 1, 'before the end': 1 })
    expect(branches.slice(-3)).toEqual([
      [0, 3],
      [1, 2],
      [1, 1],
    ])
  })

  test.for([
    ['with the plugin', [], {}],
    ["with Vitest's autoAttachSubprocess alone", ['--coverage.autoAttachSubprocess'], { NO_PLUGIN: '1' }],
  ])('counts a program that is killed, %s', async ([, flags, env]) => {
    const { ran, output } = await cover('program.ts', ['program', '-t', 'runs a program', ...flags], env)

    expect(ran).toEqual({ 'never runs': 0, 'before kill': 1 })
    expect(output.includes('Add `plugins: [troupe()]`')).toBe('NO_PLUGIN' in env)
  })

  test.runIf(isSelected('pi'))('without the plugin, compiled code is left out and not counted wrongly', async () => {
    const args = ['plugin', '-t', 'measures on pi', '--coverage.autoAttachSubprocess']

    expect((await cover('size.ts', args, { NO_PLUGIN: '1' })).ran['never runs']).toBe(0)
  })

  test.runIf(isSelected('codex'))('counts an MCP server that is killed, and says what it cannot count', async () => {
    const { ran, output } = await cover('server.mjs', ['program', '-t', 'calls a server'])

    expect(ran).toEqual({ 'never runs': 0, 'before kill': 1 })
    expect(output).toContain('agent (codex) does not run on Node')
  })
})

test.skipIf(isQuick)('watch mode reruns the tests that load a file, and only those', { timeout: 120_000 }, async () => {
  const dir = copyProject()
  const { read } = start(dir, ['watch', '-t', 'measures on dsh|runs a program'])
  const rerunsAfterEditing = async (file) => {
    appendFileSync(join(dir, file), '\n')
    return (await read(/Waiting for file changes|Watching for file changes/)).match(/(?<=✓ )\w+(?=\.case\.ts)/g)
  }
  await read(/Waiting for file changes/)

  expect(await rerunsAfterEditing('src/program.ts')).toEqual(['program'])
  expect(await rerunsAfterEditing('src/size.ts')).toEqual(['plugin'])
})

describe.skipIf(isQuick)('TROUPE_INSPECT', { timeout: 120_000 }, () => {
  test.for(NODE_HOSTS)("stops at a breakpoint in a plugin's .ts source on %s", async (host) => {
    const dir = copyProject()
    const { run, read } = start(dir, ['run', 'plugin', '-t', `pauses on ${host}`, '--testTimeout=1'], {
      TROUPE_INSPECT: 'worker',
    })
    const [address] = /ws:\S+$/.exec((await read(/worker waits for a debugger at \S+\n/)).trim())
    const socket = new WebSocket(address)
    const paused = Promise.withResolvers()
    socket.onmessage = ({ data }) => JSON.parse(data).method === 'Debugger.paused' && paused.resolve(JSON.parse(data))
    let id = 0
    const send = (method, params) => socket.send(JSON.stringify({ id: ++id, method, params }))
    await once(socket, 'open')
    const lineNumber = readFileSync(join(dir, 'src/size.ts'), 'utf8')
      .split('\n')
      .findIndex((line) => line.includes('before kill'))

    send('Debugger.enable')
    send('Debugger.setBreakpointByUrl', { urlRegex: 'size\\.ts', lineNumber })
    send('Runtime.runIfWaitingForDebugger')

    const { params } = await Promise.race([paused.promise, run.then(({ all }) => Promise.reject(new Error(all)))])
    expect(params.callFrames[0]).toMatchObject({ functionName: 'measure', location: { lineNumber } })
    send('Debugger.resume')
    const { exitCode, all } = await run
    expect(exitCode, all).toBe(0)
  })
})
