import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { dsh } from 'agent-troupe/dsh'
import { gitRepository } from 'agent-troupe/packaging'
import { expect, test } from 'agent-troupe/vitest'
import { isAlive } from '../../test/support/alive.ts'
import { copyIntercom } from '../install/intercom.ts'

function withPrepare(troupe, script) {
  const manifest = (json) => Object.assign(json, { scripts: { prepare: 'node prepare.cjs' } })
  return gitRepository(troupe, copyIntercom(troupe, { manifest, files: { 'prepare.cjs': () => script } }))
}

const boot = (troupe, plugin) =>
  troupe.spawn({ agent: { host: dsh({ profile: 'minimal', plugins: [plugin] }), script: [] } })

test('a prepare script that pnpm refuses is named, with the option that allows it', async ({ troupe }) => {
  await expect(boot(troupe, await withPrepare(troupe, ''))).rejects.toThrow(
    /pnpm refused to run the `prepare` script of git\+file:.*\{ path, allowBuild: true \}/s,
  )
})

test("allowBuild runs it, and sshToHttps holds for the installer's git alone", async ({ troupe }) => {
  // --get-url prints where git would go, and connects to nothing.
  const path = await withPrepare(
    troupe,
    `const url = require('node:child_process').execSync('git ls-remote --get-url git@github.com:owner/plugin.git')
    require('node:fs').writeFileSync('lib/url.txt', url)`,
  )

  const { agent } = await boot(troupe, { path, allowBuild: true, sshToHttps: true })

  const [skill] = await agent.api.skills()
  const built = readFileSync(join(skill.resourceBase.path, '../../lib/url.txt'), 'utf8')
  expect(built.trim()).toBe('https://github.com/owner/plugin.git')
  expect(Object.values(process.env)).not.toContain('git@github.com:')
  expect(['.gitconfig', '.config/git'].filter((file) => existsSync(join(troupe.home, file)))).toEqual([])
})

test('an installer that hangs ends with the troupe', async ({ troupe, onTestFinished }) => {
  const server = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  const path = await withPrepare(troupe, `require('node:net').connect(${server.address().port}, '127.0.0.1').resume()`)
  const spawning = boot(troupe, { path, allowBuild: true }).catch((error) => error)
  const [socket] = await Promise.race([once(server, 'connection'), spawning.then((error) => Promise.reject(error))])
  socket.on('error', () => {})
  const installers = await troupe.strays()
  expect(installers).toContainEqual(
    expect.objectContaining({ agent: 'agent', command: expect.stringMatching(/^node prepare/) }),
  )

  await troupe.close()

  expect(await spawning).toBeInstanceOf(Error)
  expect(installers.filter(({ pid }) => isAlive(pid))).toEqual([])
})
