import { symlinkSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { markdown, NOT_YAML, putFiles } from '../../test/support/put-files.ts'
import { scratchDir } from '../../test/support/scratch.ts'
import { readFolder } from './folder.ts'
import { findHosts, HOST_NAMES } from './list.ts'

const manifest = { name: 'pack' }
const CLAUDE = { '.claude-plugin/plugin.json': manifest }
const hooks = { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: './guard' }] }] } }
const read = (files, hosts?) => readFolder(putFiles(scratchDir(), files), hosts && findHosts(hosts))
const hostsOf = ({ shipped }) => shipped.map(({ host, option }) => `${host.program.name} ${option}`)
const partsOf = ({ parts }) => parts.map(({ kind, name }) => `${kind} ${name}`)

test('reads a folder as each of its hosts would', () => {
  const { shipped } = read({
    ...CLAUDE,
    'gemini-extension.json': { ...manifest, mcpServers: { search: { command: 'node' } } },
    'skills/folder/SKILL.md': markdown('review'),
    'commands/git/log.md': 'Show the log',
    'commands/ship.toml': 'prompt = "Ship it"',
    'agents/critic.md': markdown('critic'),
    'hooks/hooks.json': hooks,
    '.mcp.json': { notes: { command: 'node' } },
  })
  expect(shipped.map(partsOf)).toEqual([
    ['skills review', 'commands git:log', 'subagents critic', 'hooks PreToolUse', 'mcpServers notes'],
    ['skills review', 'commands ship', 'subagents critic', 'hooks PreToolUse', 'mcpServers search'],
  ])
  expect(shipped[0].parts[3]).toMatchObject({ plugin: 'pack', matcher: 'Bash', command: './guard' })
})

test("a command named skill.md hides its neighbours from Claude Code, and a skill's folder is one command", () => {
  const files = {
    ...CLAUDE,
    'commands/plan/SKILL.md': 'Plan',
    'commands/plan/notes.md': 'Notes',
    'commands/ship.md': 'Ship',
  }
  const [sound] = read(files).shipped
  const [faulty] = read({ ...files, 'commands/skill.md': 'Manage skills' }).shipped

  expect([partsOf(sound), sound.faults]).toEqual([['commands plan', 'commands ship'], []])
  expect(faulty.faults).toEqual([
    { file: join(faulty.path, 'commands/skill.md'), text: expect.stringMatching(/not loaded: .*ship\. Rename it/) },
  ])
})

test.for([
  ['a byte order mark', `\ufeff${markdown('review')}`],
  ['CRLF', markdown('review').replaceAll('\n', '\r\n')],
  ['UTF-16', Buffer.from(`\ufeff${markdown('review')}`, 'utf16le')],
  ['no last line break', '---\nname: review\ndescription: About review\n---'],
  ['spaces at the ends of lines', markdown('review').replaceAll('\n', '  \n')],
  ['a colon that is not quoted', '---\nname: review\ndescription: About review\nhint: Use when: asked\n---\n'],
])('a skill with %s reads as a clean one', ([, content]) => {
  const [skill] = read({ 'one/SKILL.md': content }).shipped[0].parts
  expect(skill).toMatchObject({ name: 'review', description: 'About review' })
  expect(skill.fault).toBeUndefined()
})

test.for([
  ['skills/a/SKILL.md', NOT_YAML, /front matter is not YAML: .*line \d/],
  ['skills/a/SKILL.md', '---\nname: a\nText', /no closing/],
  ['skills/a/SKILL.md', Buffer.from('caf\xe9', 'latin1'), /not UTF-8/],
  ['skills/a/skill.md', markdown('a'), /has to be SKILL\.md/],
  ['commands/a.toml', 'prompt = "', /not TOML/],
  ['commands/a.toml', 'promt = "Hi"', /no `prompt`/],
  ['hooks/hooks.json', '{ "hooks": {}, }', /not JSON/],
  ['hooks/hooks.json', { hooks: { BeforeAgent: [{ type: 'command' }] } }, /no list of "hooks"/],
  ['gemini-extension.json', { ...manifest, contextFileName: 'GONE.md' }, /names GONE\.md, which does not exist/],
] as const)('names the fault of %s', ([name, content, expected]) => {
  const [{ path, parts, faults }] = read({ 'gemini-extension.json': manifest, [name]: content }).shipped
  const found = [...faults, ...parts.map(({ file, fault }) => ({ file, text: fault }))]
  expect(found).toEqual([{ file: join(path, name), text: expect.stringMatching(expected) }])
})

test('bare skills are for every host, and other parts without a manifest for a host that needs none', () => {
  expect(hostsOf(read({ 'SKILL.md': markdown('a') }))).toEqual(HOST_NAMES.map((name) => `${name} skills`))
  expect(hostsOf(read({ 'commands/a.md': 'Hi' }))).toEqual(['claude-code plugins'])
  expect(hostsOf(read({ 'README.md': 'Hi' }))).toEqual([])
})

test('a host that is named also gets what is meant for another', () => {
  const files = { ...CLAUDE, 'skills/a/SKILL.md': markdown('a') }
  expect(hostsOf(read(files))).toEqual(['claude-code plugins'])
  expect(hostsOf(read(files, ['codex', 'dsh']))).toEqual(['codex plugins', 'dsh skills'])
})

test('reads each plugin of a marketplace', () => {
  const plugins = [
    { name: 'one', source: './plugins/one' },
    { name: 'two', source: './', skills: ['./more/b'] },
    { name: 'far', source: { source: 'github', repo: 'a/b' } },
    { name: 'lost', source: './plugin/lost' },
  ]
  const { shipped, faults } = read({
    '.claude-plugin/marketplace.json': { name: 'shop', plugins },
    'plugins/one/commands/a.md': 'Hi',
    'more/b/SKILL.md': markdown('b'),
  })
  expect(shipped.map((each) => [each.name, ...partsOf(each)])).toEqual([
    ['one', 'commands a'],
    ['two', 'skills b'],
  ])
  expect(faults.map(({ text }) => text)).toEqual([expect.stringContaining("'lost' has the source ./plugin/lost")])
})

test('follows a linked skill, but no link back to its own folder', () => {
  const dir = putFiles(scratchDir(), { 'skills/.keep': '' })
  symlinkSync(putFiles(scratchDir(), { 'SKILL.md': markdown('a') }), join(dir, 'skills/a'), 'junction')
  symlinkSync(dir, join(dir, 'skills/loop'), 'junction')
  const [{ parts }] = readFolder(dir).shipped
  expect(parts.map(({ file }) => relative(dir, file))).toEqual([join('skills/a/SKILL.md')])
})
