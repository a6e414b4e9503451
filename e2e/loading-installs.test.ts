// Plugins that arrive as users get them: from git, from a marketplace, or through an installer that writes to the home.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { text } from 'agent-troupe/mock-llm'
import { expect } from 'agent-troupe/vitest'
import { markdown, putFiles } from '../test/support/put-files.ts'
import { HOSTS, hookFile, MANIFEST, namesOf, shownTo, testOn } from './loading-hosts.ts'

const server = new URL('../fixtures/notes-plugin/server.mjs', import.meta.url).pathname
const mcpServers = { notes: { command: 'node', args: [server] } }

const CASES = {
  'claude-code': {
    manifest: '.claude-plugin/plugin.json',
    home: {
      '.claude/skills/own/SKILL.md': markdown('own'),
      '.claude/CLAUDE.md': 'House rules',
      '.claude/settings.json': hookFile('Stop'),
      '.claude.json': { mcpServers },
    },
  },
  codex: {
    manifest: '.codex-plugin/plugin.json',
    home: {
      '.codex/skills/own/SKILL.md': markdown('own'),
      '.codex/AGENTS.md': 'House rules',
      '.codex/hooks.json': hookFile('Stop'),
      '.codex/config.toml': `[mcp_servers.notes]\ncommand = "node"\nargs = [${JSON.stringify(server)}]`,
    },
  },
  gemini: {
    manifest: 'gemini-extension.json',
    lacksMarketplaces: true,
    home: {
      '.gemini/skills/own/SKILL.md': markdown('own'),
      '.gemini/GEMINI.md': 'House rules',
      '.gemini/settings.json': { ...hookFile('AfterAgent'), mcpServers },
    },
  },
  // It converts an extension of Gemini CLI's.
  qwen: {
    manifest: 'gemini-extension.json',
    home: {
      '.qwen/skills/own/SKILL.md': markdown('own'),
      '.qwen/QWEN.md': 'House rules',
      '.qwen/settings.json': { ...hookFile('Stop'), mcpServers },
    },
  },
}

async function commit(troupe, dir) {
  const user = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid']
  for (const args of [['init'], ['add', '--all'], [...user, 'commit', '--message=Add']])
    expect(await troupe.run('git', args, { cwd: dir })).toMatchObject({ code: 0 })
  return `git+${pathToFileURL(dir)}`
}

for (const [name, { manifest, home, lacksMarketplaces }] of Object.entries(CASES)) {
  testOn(name)(`${name}: loads from git, from a marketplace and from the home`, async ({ troupe }) => {
    putFiles(troupe.home, home)
    const repository = putFiles(join(troupe.home, 'repository'), {
      [manifest]: MANIFEST,
      'skills/committed/SKILL.md': markdown('committed'),
      'skills/ignored/SKILL.md': markdown('ignored'),
      '.gitignore': 'ignored',
    })
    const entries = ['one', 'two'].map((each) => ({ name: each, source: `./${each}` }))
    const shop = putFiles(join(troupe.home, 'shop'), {
      '.claude-plugin/marketplace.json': { name: 'shop', owner: { name: 'Test' }, plugins: entries },
      'one/.claude-plugin/plugin.json': { ...MANIFEST, name: 'one' },
      'one/skills/listed/SKILL.md': markdown('listed'),
      'two/skills/unwanted/SKILL.md': markdown('unwanted'),
    })
    const tagged = `${await commit(troupe, repository)}#v1`
    expect(await troupe.run('git', ['tag', 'v1'], { cwd: repository })).toMatchObject({ code: 0 })
    await commit(troupe, putFiles(repository, { 'skills/later/SKILL.md': markdown('later') }))
    const plugins = [tagged, ...(lacksMarketplaces ? [] : [{ path: await commit(troupe, shop), plugin: 'one' }])]
    const { agent } = await troupe.spawn({ agent: { host: HOSTS[name]({ plugins }), script: [text('ok')] } })

    const loaded = await agent.loaded()
    expect.soft(namesOf(loaded.skills)).toEqual(['committed', ...(lacksMarketplaces ? [] : ['listed']), 'own'])
    expect.soft(namesOf(loaded.mcpServers)).toEqual(['notes'])
    expect.soft(loaded.hooks).toMatchObject([{ command: 'true' }])
    await agent.prompt('Hi')
    const [{ system, messages }] = agent.llm.requests
    expect(JSON.stringify([system, messages.map(({ text }) => text)]).match(/House rules/g)).toHaveLength(1)
    await expect(agent).toHaveEvent({ type: 'hook', outcome: 'ok' })
  })
}

for (const name of ['gemini', 'qwen']) {
  testOn(name)(`${name}: a worker keeps an extension that an earlier launch installed`, async ({ troupe }) => {
    const pack = putFiles(join(troupe.home, 'pack'), {
      [`${name}-extension.json`]: MANIFEST,
      'skills/audit/SKILL.md': markdown('audit'),
    })
    const { worker } = await troupe.spawn({ worker: { host: HOSTS[name](), spawnedBy: 'test', script: [text('ok')] } })
    const timeout = 60_000
    expect(await troupe.run(name, ['extensions', 'install', pack, '--consent'], { timeout })).toMatchObject({ code: 0 })
    expect(await troupe.run(name, ['-p', 'Hi'], { timeout })).toMatchObject({ code: 0 })
    expect(shownTo(worker)).toContain('About audit')
  })
}
