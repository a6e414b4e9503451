import { once } from 'node:events'
import { realpathSync } from 'node:fs'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../../test/support/scratch.ts'
import { link } from './testing/link.ts'

async function start(source, options = {}, command = process.execPath) {
  const mcp = await link({ command, args: ['-e', source] })
  const child = execa(mcp.servers.notes.command, mcp.servers.notes.args, { reject: false, ...options })
  return { mcp, child }
}

test('every byte passes, and a server that ends with its stdin has not failed', async () => {
  const input = Buffer.concat([Buffer.from([0xff, 13, 10]), Buffer.alloc(1_000_000, 'x')])
  const { mcp, child } = await start('process.stdin.pipe(process.stdout)', { input, encoding: 'buffer' })

  expect(input.equals((await child).stdout)).toBe(true)
  expect(() => mcp.throwIfFailed()).not.toThrow()
})

test("a host's signal reaches the server, and the server's end reaches the host", async () => {
  const { child } = await start('process.on("SIGTERM", () => process.exit(7)).stdin.resume(); console.log("up")')
  await once(child.stdout, 'data')
  child.kill()
  expect(await child).toMatchObject({ exitCode: 7 })

  const killed = await start('console.error("last words"); process.kill(process.pid, "SIGKILL")')
  expect(await killed.child).toMatchObject({ signal: 'SIGKILL', stderr: 'last words' })
  await expect(killed.mcp.tools()).rejects.toThrow(/notes died of SIGKILL.*last words/s)
})

test('a command that does not exist is named', async () => {
  const { mcp, child } = await start('', {}, 'no-such-server')
  await child
  await expect(mcp.tools()).rejects.toThrow(/notes could not be started: .*no-such-server/)
})

test('a server starts in its cwd, and one that is not there is named', async () => {
  const cwd = scratchDir()
  const run = async (cwd) => {
    const mcp = await link({ command: process.execPath, args: ['-e', 'console.error(process.cwd())'], cwd })
    return [mcp, await execa(mcp.servers.notes.command, mcp.servers.notes.args, { reject: false })]
  }

  expect((await run(cwd))[1].stderr).toBe(realpathSync(cwd))
  await expect((await run(`${cwd}/missing`))[0].tools()).rejects.toThrow(`its cwd ${cwd}/missing does not exist`)
})

test('a message of more than 64 MiB fails the test, and names the limit', async () => {
  const { mcp, child } = await start('console.log("x".repeat(2 ** 26 + 1))', { stdout: 'ignore' })
  await child
  mcp.catchUp()

  expect(mcp.events.find((event) => event instanceof Error).message).toMatch(/notes sent a message of more than 64 MiB/)
})
