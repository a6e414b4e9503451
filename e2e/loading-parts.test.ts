// What each host loads of one folder that is for all of them, and how its user runs that.
import { join, relative } from 'node:path'
import { repeat, text } from 'agent-troupe/mock-llm'
import { expect } from 'agent-troupe/vitest'
import { markdown, NOT_YAML, putFiles } from '../test/support/put-files.ts'
import { HOSTS, hookFile, MANIFEST, namesOf, shownTo, testOn } from './loading-hosts.ts'

const PACK = {
  '.claude-plugin/plugin.json': MANIFEST,
  '.codex-plugin/plugin.json': MANIFEST,
  'gemini-extension.json': MANIFEST,
  'qwen-extension.json': MANIFEST,
  'skills/folder/SKILL.md': markdown('audit'),
  'commands/ship.md': 'Ship $ARGUMENTS{{args}}',
  'commands/ship.toml': 'prompt = "Ship {{args}}"',
  'prompts/ship.md': 'Ship $ARGUMENTS',
  'agents/file.md': markdown('critic'),
  'agents/README.md': 'About this folder',
  'hooks/hooks.json': hookFile('Stop', 'AfterAgent'),
}
const DSH_PLUGIN = `export const inject = ['commands']
export function apply(ctx) {
  ctx.commands.register({ name: 'fail', description: 'Fails', handler: () => ({ kind: 'error', text: 'out of ink' }) })
}`
// What an installer leaves in the home reaches the agent, and the mock wins over the model there.
const opencodeHome = (commands) => ({
  '.config/opencode/opencode.jsonc': `{ "model": "other/model", "${commands}": { "ship": { "template": "Ship $ARGUMENTS" } } } // Mine`,
  '.config/opencode/skills/own/SKILL.md': markdown('own'),
})
const all = { skills: ['audit', 'plan-trip'], commands: ['ship'], subagents: ['critic'], hooks: ['Stop'] }
const bare = { ...all, skills: ['plan-trip'], subagents: [], hooks: [] }

/** What each host has loaded in the end, and the files that it drops, apart from a skill without a description. */
const CASES = {
  'claude-code': {
    loaded: { ...all, skills: ['audit', 'plan-trip', 'vague'], subagents: ['README', 'broken', 'critic'] },
    broken: { 'agents/broken.md': NOT_YAML, 'hooks/hooks.json': hookFile('Stop', 'AfterAgent', 'Stopp') },
    loadsVague: true,
  },
  codex: {
    loaded: { ...all, commands: [], subagents: [] },
    broken: { 'skills/marked/SKILL.md': `\ufeff${markdown('marked')}` },
  },
  gemini: {
    loaded: { ...all, hooks: ['AfterAgent'] },
    broken: {
      'commands/broken.toml': 'prompt = "',
      'agents/broken.md': NOT_YAML,
      'gemini-extension.json': { ...MANIFEST, contextFileName: 'GONE.md' },
    },
  },
  // It takes the command in both formats.
  qwen: {
    loaded: { ...all, commands: ['ship', 'ship'] },
    broken: { 'commands/broken.toml': 'prompt = "', 'skills/space/SKILL.md': markdown('A name') },
  },
  pi: { loaded: { ...bare, skills: all.skills }, broken: { 'prompts/broken.md': NOT_YAML } },
  'opencode-v1': {
    loaded: { ...bare, skills: ['own', 'plan-trip'] },
    options: { plugins: [] },
    inHome: opencodeHome('command'),
  },
  'opencode-v2': {
    loaded: { ...bare, skills: ['own', 'plan-trip', 'vague'] },
    loadsVague: true,
    options: { plugins: [] },
    inHome: opencodeHome('commands'),
  },
  dsh: { loaded: { ...bare, commands: ['fail'] }, plugin: DSH_PLUGIN },
}

const WORKERS = {
  'claude-code': ['-p', 'Hi'],
  codex: ['exec', '--skip-git-repo-check', 'Hi'],
  gemini: ['-p', 'Hi'],
  pi: ['-p', 'Hi'],
}

for (const [name, { loaded, broken = {}, loadsVague, options, plugin, inHome = {} }] of Object.entries(CASES)) {
  function putPack({ home }) {
    putFiles(home, inHome)
    const pack = putFiles(join(home, 'pack'), { ...PACK, ...broken, 'plugin.mjs': plugin ?? '' })
    const skills = putFiles(join(home, 'bare'), {
      'plan-trip/SKILL.md': markdown('plan-trip'),
      'vague/SKILL.md': 'No front matter',
    })
    return HOSTS[name]({ plugins: [plugin ? join(pack, 'plugin.mjs') : pack], skills: [skills], ...options })
  }
  const droppedBy = ({ events }, { home }) =>
    events.flatMap((event) => (event.type === 'error' ? relative(home, event.file) : [])).sort()
  const expected = [
    ...(loadsVague ? [] : ['bare/vague/SKILL.md']),
    ...Object.keys(broken).map((file) => `pack/${file}`),
  ].sort()

  if (name in WORKERS) {
    testOn(name)(`${name}: a worker gets its skills, and names the files that it drops`, async ({ troupe }) => {
      const { worker } = await troupe.spawn({
        worker: { host: putPack(troupe), spawnedBy: 'test', script: [text('ok')], allowErrors: { source: 'plugin' } },
      })

      expect(await troupe.run(worker.executable, WORKERS[name], { timeout: 60_000 })).toMatchObject({ code: 0 })

      expect(shownTo(worker)).toContain('plan-trip')
      expect([...new Set(droppedBy(worker, troupe))]).toEqual(expected)
    })
  }

  testOn(name)(`${name}: lists and runs what it has loaded, and names each file that it drops`, async ({ troupe }) => {
    const host = putPack(troupe)
    const { agent } = await troupe.spawn({
      agent: { host, script: [repeat(text('ok'))], allowErrors: { source: 'plugin' } },
    })

    expect.soft(droppedBy(agent, troupe)).toEqual(expected)
    const { mcpServers: _, ...parts } = await agent.loaded()
    expect.soft(Object.fromEntries(Object.entries(parts).map(([kind, list]) => [kind, namesOf(list)]))).toEqual(loaded)
    expect
      .soft(parts.skills)
      .toContainEqual(expect.objectContaining({ name: 'plan-trip', description: 'About plan-trip' }))

    await expect(agent.invoke('gone')).rejects.toThrow(/no command or skill 'gone'.*plan-trip/)
    await expect(agent.prompt('/gone now')).rejects.toThrow('the model got it as plain text')
    if (name === 'gemini') return expect(agent.invoke('plan-trip')).rejects.toThrow("toolCall('activate_skill'")
    for (const skill of loaded.skills.filter((each) => each !== 'vague')) {
      expect(await agent.invoke(skill, 'to Oslo')).toMatchObject({ text: 'ok', status: 'completed' })
      expect(shownTo(agent)).toContain(`The body of ${skill}.`)
    }
    if (loaded.commands.includes('ship')) {
      await agent.invoke('ship', 'v2')
      expect(shownTo(agent)).toMatch(/Ship (\$ARGUMENTS)?v2/)
    }
    if (name === 'dsh') await expect(agent.invoke('fail')).rejects.toThrow('out of ink')
    // These two leave the typed text in what the model gets.
    if (name === 'dsh' || name === 'qwen') await agent.prompt('/plan-trip again')
  })
}

testOn('claude-code')('a part that is dropped fails the spawn', async ({ troupe }) => {
  const pack = putFiles(join(troupe.home, 'pack'), {
    'agents/broken.md': NOT_YAML,
    'hooks/hooks.json': hookFile('Stopp'),
    'skills/ask/SKILL.md': markdown('ask'),
    'commands/ask.md': 'Ask',
  })
  await expect(troupe.spawn({ agent: { host: HOSTS['claude-code']({ plugins: [pack] }) } })).rejects.toThrow(
    /ask.SKILL\.md.*ask\.md has the same name.*hooks\.json.*'Stopp' is not loaded.*broken\.md.*ignores its front matter/s,
  )
})

testOn('claude-code')('claude-code: offers many skills whole, and rejects a command that fails', async ({ troupe }) => {
  const names = Array.from({ length: 30 }, (_, index) => `job${index + 10}`)
  const about = (name) => `Use this for ${name} whenever the user asks for that kind of work, before any other step.`
  const pack = putFiles(join(troupe.home, 'pack'), {
    ...Object.fromEntries(
      names.map((name) => [`skills/${name}/SKILL.md`, `---\ndescription: ${about(name)}\n---\nWork.`]),
    ),
    'skills/hidden/SKILL.md': '---\ndescription: For the model\nuser-invocable: false\n---\nText',
    'commands/ask.md': 'Usage:\n/pack:ask <question>',
    'commands/git/branch.md': '---\nallowed-tools: Bash(git branch:*)\n---\nOn !`git branch`',
  })
  const { agent } = await troupe.spawn({
    agent: { host: HOSTS['claude-code']({ plugins: [pack] }), script: [text('ok')] },
  })
  // A command that quotes itself has been expanded all the same.
  await agent.prompt('/pack:ask')
  expect(names.filter((name) => !shownTo(agent).includes(about(name)))).toEqual([])
  await expect(agent.invoke('git:branch')).rejects.toThrow('not a git repository')
  await expect(agent.prompt('/pack:git:branch')).rejects.toThrow('not a git repository')
  await expect(agent.invoke('hidden')).rejects.toThrow('can only be invoked by Claude')
})

testOn('pi')('pi: a command of an extension needs no turn, and rejects if it throws', async ({ troupe }) => {
  const source = `export default (pi) => pi.registerCommand('pen', { handler(args) { if (args) throw new Error(args) } })`
  const plugins = [join(putFiles(troupe.home, { 'pen.mjs': source }), 'pen.mjs')]
  const { agent } = await troupe.spawn({ agent: { host: HOSTS.pi({ plugins }), allowErrors: /out of ink/ } })
  expect(await agent.invoke('pen')).toMatchObject({ text: '', status: 'completed' })
  await expect(agent.invoke('pen', 'out of ink')).rejects.toThrow('out of ink')
})
