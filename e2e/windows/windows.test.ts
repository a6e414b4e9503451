import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { command, createTroupe } from 'agent-troupe'
import { acp } from 'agent-troupe/acp'
import { startMockLlm, text } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { expect, test } from 'agent-troupe/vitest'
import { afterAll, onTestFinished, vi } from 'vitest'

const dir = mkdtempSync(join(tmpdir(), 'with space '))
afterAll(() => rmSync(dir, { recursive: true, force: true }))

function file(name, content) {
  writeFileSync(join(dir, name), content)
  return join(dir, name)
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

// It leaves an orphan with no parent, no variable of ours and no folder in the home, and prints the orphan's pid.
const leavesOrphan = file(
  'orphan.cjs',
  `const { spawn, spawnSync } = require('node:child_process')
  if (process.argv[2]) {
    const options = { detached: true, stdio: 'ignore', cwd: __dirname, env: { SystemRoot: process.env.SystemRoot } }
    const orphan = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], options)
    console.log(orphan.pid)
    orphan.unref()
  } else {
    console.log('orphan ' + spawnSync(process.execPath, [__filename, 'middle']).stdout.toString().trim())
    console.log(JSON.stringify({ home: process.env.HOMEDRIVE + process.env.HOMEPATH }))
    process.stdin.resume()
  }`,
)

test('the mock answers from its script', async () => {
  expect(process.platform).toBe('win32')
  await using llm = await startMockLlm({ script: [text('hello')] })
  const body = JSON.stringify({ model: 'm', messages: [{ role: 'user', content: 'hi' }] })

  const response = await fetch(`${llm.url}/v1/chat/completions`, { method: 'POST', body })

  expect((await response.json()).choices[0].message.content).toBe('hello')
})

test('promptArgs runs a .cmd shim, and the CLI shows the trace', async () => {
  vi.stubEnv('TROUPE_TRACE', 'on')
  vi.stubEnv('TROUPE_TRACE_DIR', join(dir, 'traces'))
  onTestFinished(() => void vi.unstubAllEnvs())
  const troupe = await createTroupe()
  const host = command({ command: file('ask.cmd', '@echo answered %~1\r\n'), promptArgs: (prompt) => [prompt] })
  const { agent } = await troupe.spawn({ agent: { host } })

  await agent.prompt('Go').catch(() => {})
  await expect(agent).toHaveEvent({ type: 'output', text: 'answered Go' })
  await troupe.close()

  const cli = 'node_modules/agent-troupe/dist/src/cli/main.js'
  const shown = spawnSync(process.execPath, [cli, 'show', join(dir, 'traces'), '--all'], { encoding: 'utf8' })
  expect([shown.status, shown.stdout]).toEqual([0, expect.stringContaining('answered Go')])
})

test('kill() spares a daemon, and the end of the test leaves neither it nor the home', async () => {
  const troupe = await createTroupe()
  const host = command({ command: file('shim.cmd', `@node "${leavesOrphan}"\r\n`) })
  const { agent } = await troupe.spawn({ agent: { host } })
  const orphan = Number((await agent.waitFor({ type: 'output', text: /^orphan/ })).text.slice(7))
  await expect(agent).toHaveEvent({ type: 'output', text: JSON.stringify({ home: troupe.home }) })

  await agent.kill()

  await expect.poll(async () => (await troupe.strays()).map(({ pid }) => pid), { timeout: 10_000 }).toContain(orphan)
  expect((await troupe.strays()).map(({ command }) => command).join()).not.toContain('orphan.cjs')
  await troupe.close()
  expect([isAlive(orphan), existsSync(troupe.home)]).toEqual([false, false])
})

test('a test that is killed leaves no process and no home', async () => {
  const source = `import { command, createTroupe } from 'agent-troupe'
    const troupe = await createTroupe()
    const { agent } = await troupe.spawn({ agent: { host: command({ command: ${JSON.stringify(leavesOrphan)} }) } })
    const { text } = await agent.waitFor({ type: 'output', text: /^orphan/ })
    console.log(JSON.stringify([troupe.home, agent.pid, Number(text.slice(7))]))`
  const killed = spawn(process.execPath, ['--input-type=module', '-e', source])
  const [home, ...pids] = JSON.parse((await once(killed.stdout, 'data'))[0])
  expect(pids.map(isAlive)).toEqual([true, true])

  killed.kill('SIGKILL')

  await expect.poll(() => [...pids.map(isAlive), existsSync(home)], { timeout: 30_000 }).toEqual([false, false, false])
})

test('an MCP server that the test kills has not crashed, unlike one that something else ends', async () => {
  const server = file(
    'notes-server.cjs',
    `require('readline').createInterface(process.stdin).on('line', (line) =>
      console.log(JSON.stringify({ jsonrpc: '2.0', id: JSON.parse(line).id, result: { tools: [] } })))`,
  )
  const program = file(
    'agent.cjs',
    `require('readline').createInterface(process.stdin).on('line', (line) => {
      const { id, params } = JSON.parse(line)
      for (const { command, args } of params.mcpServers ?? [])
        require('child_process').spawn(command, args).stdin.write('{"jsonrpc":"2.0","id":1,"method":"tools/list"}\\n')
      console.log(JSON.stringify({ jsonrpc: '2.0', id, result: { protocolVersion: 1, sessionId: 's' } }))
    })`,
  )
  const host = acp({ command: program, mcpServers: { notes: { command: 'node', args: [server] } } })
  async function run(end) {
    await using troupe = await createTroupe()
    const { agent } = await troupe.spawn({ agent: { host } })
    await end(troupe, await agent.waitFor({ type: 'mcp.start' }))
    await agent.waitFor({ type: 'mcp.exit' })
  }

  await run((troupe) => troupe.helper('server', 'notes-server.cjs').kill())
  await expect(run((_, { pid }) => process.kill(pid))).rejects.toThrow(/notes.*code 1/s)
})

test("opencode's project is made with the git on the user's PATH", async ({ troupe }) => {
  const calls = join(dir, 'git-calls')
  file('git.cmd', `@echo %~1>>"${calls}"\r\n@if not exist .git mkdir .git\r\n`)
  vi.stubEnv('PATH', dir + delimiter + process.env.PATH)
  onTestFinished(() => void vi.unstubAllEnvs())
  // The project is made while opencode boots, so its stand-in lives until the commit.
  const standIn = file(
    'opencode.cjs',
    `const calls = ${JSON.stringify(calls)}, fs = require('node:fs')
    setInterval(() => fs.existsSync(calls) && /commit/.test(fs.readFileSync(calls)) && process.exit(3), 50)`,
  )
  const host = opencode({ version: 2, bin: file('opencode.cmd', `@node "${standIn}"\r\n`) })

  await expect(troupe.spawn({ agent: { host } })).rejects.toThrow('code 3')

  expect(readFileSync(calls, 'utf8').split(/\s+/)).toEqual(expect.arrayContaining(['init', 'add', 'commit']))
})
