import { readFileSync, writeFileSync } from 'node:fs'
// #region tarball
import { dsh } from 'agent-troupe/dsh'
import { assertTarball, pack } from 'agent-troupe/packaging'
import { expect, test } from 'agent-troupe/vitest'
// #endregion
import { BUNDLE_ROW, brokerCommand, copyIntercom, INTERCOM } from './intercom.ts'

// #region tarball
test('the tarball holds what users need, and dsh installs and loads it', async ({ troupe }) => {
  const tarball = await pack(troupe, INTERCOM)
  assertTarball(tarball, {
    has: ['lib/dsh.js', 'lib/client.js', 'skills/intercom/SKILL.md', 'cordis.patch.yml'],
    lacks: ['src', '**/*.ts', '**/*.test.*', 'tsconfig.json'],
  })

  const { agent } = await troupe.spawn({ agent: { host: dsh({ plugins: [tarball.path] }), script: [] } })

  expect(await agent.api.config()).toContainEqual(BUNDLE_ROW)
  expect(await agent.api.tools()).toContainEqual(expect.objectContaining({ name: 'intercom' }))
  expect(await agent.api.skills()).toContainEqual(expect.objectContaining({ name: 'intercom', source: 'bundled' }))
  expect(await brokerCommand(troupe, agent)).toMatch(/\.dsh.profiles.*node_modules.troupe-intercom.lib/)
})
// #endregion

test('a link: install loads the checkout, by its bundle patch', async ({ troupe }) => {
  const host = dsh({ plugins: ['link:../../fixtures/intercom'] })

  const { agent } = await troupe.spawn({ agent: { host, script: [] } })

  expect(await agent.api.config()).toContainEqual(BUNDLE_ROW)
  expect(await agent.api.tools()).toContainEqual(expect.objectContaining({ name: 'intercom' }))
  expect(await agent.api.skills()).toContainEqual(expect.objectContaining({ name: 'intercom', source: 'bundled' }))
  expect(await brokerCommand(troupe, agent)).toContain(INTERCOM)
})

test("an install outlasts a restart, and is no other agent's", async ({ troupe }) => {
  const { path } = await pack(troupe, INTERCOM)
  const { agent, plain } = await troupe.spawn({
    agent: { host: dsh({ profile: 'minimal', plugins: [path] }), script: [], prebootRestarts: 1 },
    plain: { host: dsh({ profile: 'minimal' }), script: [] },
  })
  // A second install would fail.
  writeFileSync(path, '')

  for (const _ of ['prebooted', 'ordinary']) {
    await agent.restart()
    expect(await agent.callTool('intercom', { action: 'status' })).toMatchObject({ isError: false })
  }
  expect([await plain.api.tools(), await plain.api.skills()]).toEqual([[], []])
  await expect(plain.api.url()).rejects.toThrow("plain has no web server. Use dsh({ mode: 'web' }).")
})

test('a package without a bundle patch is refused, unless the overlay loads it', async ({ troupe }) => {
  const options = {
    profile: 'minimal',
    plugins: [`link:${copyIntercom(troupe, { manifest: (json) => delete json.dsh })}`],
  }
  const overlay = [{ insert: [{ id: 'by-hand', name: 'troupe-intercom' }] }]

  await expect(troupe.spawn({ idle: { host: dsh(options), script: [] } })).rejects.toThrow(
    'dsh installed troupe-intercom, but will not load it',
  )
  const { agent } = await troupe.spawn({ agent: { host: dsh({ ...options, overlay }), script: [] } })
  expect(await agent.api.tools()).toMatchObject([{ name: 'intercom' }])
})

test.runIf(process.platform === 'linux')(
  'only an agent without an installed plugin compiles eagerly',
  async ({ troupe }) => {
    const agents = await troupe.spawn({
      inPlace: { host: dsh({ profile: 'minimal', plugins: ['../../fixtures/intercom/lib/dsh.js'] }) },
      installed: { host: dsh({ profile: 'minimal', plugins: ['link:../../fixtures/intercom'] }) },
    })
    const isEager = ({ pid }) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('--no-lazy')

    expect([isEager(agents.inPlace), isEager(agents.installed)]).toEqual([true, false])
  },
)
