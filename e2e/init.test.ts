// `troupe init` on real hosts. Each test runs what it wrote. e2e/install/peers.test.ts does so in an installed project.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { startTerminal } from 'agent-troupe/terminal'
import { expect, test } from 'agent-troupe/vitest'
import { execa } from 'execa'
import { cacheDir } from '../test/support/host-cache.ts'
import { root } from '../test/support/nested-run.ts'
import { scratchDir } from '../test/support/scratch.ts'
import { isQuick, isSelected } from './hosts/selection.ts'

const CLI = join(root, 'dist/src/cli/main.js')
const env = { PATH: process.env.PATH, NO_COLOR: '1', TROUPE_CACHE_DIR: cacheDir() }

/** `copies` has the source, in this repository, of each file or folder of the project. */
function createProject(manifest, copies = {}, dir = scratchDir("it's a project ")) {
  mkdirSync(dir, { recursive: true })
  if (manifest) writeFileSync(join(dir, 'package.json'), JSON.stringify(manifest))
  for (const [to, from] of Object.entries(copies)) cpSync(join(root, from), join(dir, to), { recursive: true })
  mkdirSync(join(dir, 'node_modules'))
  symlinkSync(root, join(dir, 'node_modules/agent-troupe'))
  symlinkSync(join(root, 'node_modules/vitest'), join(dir, 'node_modules/vitest'))
  const node = execa({ cwd: dir, env, extendEnv: false, reject: false, all: true })
  return {
    dir,
    init: (...flags) => node(process.execPath, [CLI, 'init', ...flags]),
    vitest: () => node(process.execPath, ['node_modules/vitest/vitest.mjs', 'run']),
    read: (file) => readFileSync(join(dir, file), 'utf8'),
  }
}

test.runIf(isSelected('pi'))(
  'an empty project gets a passing test, after a question in a terminal',
  async ({ troupe }) => {
    const { dir, init, vitest, read } = createProject({ name: 'empty' }, {}, join(troupe.home, "it's a project"))
    expect(await init()).toMatchObject({ exitCode: 1, all: expect.stringContaining('troupe init --host <dsh|') })

    const shell = ['-c', 'cd "$0" && "$@"; read line', dir, process.execPath, CLI, 'init']
    const terminal = await startTerminal(troupe, { command: 'sh', args: shell, env })
    await terminal.waitForText('Which host')
    await terminal.press('ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter')
    await terminal.waitForText('Add a skill', { timeout: 40_000 })
    await terminal.press('Enter')
    await terminal.waitForText('Run the tests with: npm run test:e2e')

    expect((await vitest()).all).toMatch(/Tests +1 passed \(1\)/)
    expect(readdirSync(join(dir, 'e2e'))).toEqual(['pi.test.ts'])
    expect(read('.agents/skills/agent-troupe/SKILL.md')).toContain('name: agent-troupe')
  },
)

test.runIf(isSelected('claude-code'))('a plugin is recognised, and a second run changes nothing', async () => {
  const { dir, init, vitest, read } = createProject({ name: 'notes' }, { '.': 'fixtures/notes-plugin' })

  expect((await init()).all).toContain('This is a plugin of codex and claude-code.')
  rmSync(join(dir, '.codex-plugin'), { recursive: true })
  expect(await init()).toMatchObject({ exitCode: 0 })

  expect(read('e2e/claude-code.test.ts')).toContain("expect(offered).toContain('mcp__plugin_notes_bundled__save')")
  expect((await vitest()).all).toMatch(/Tests +1 passed \(1\)/)
  expect((await init()).all).not.toMatch(/Created|Added/)
})

test.runIf(isSelected('claude-code'))('a plugin with no package.json gets a test that names each part', async () => {
  const { dir, init, vitest, read } = createProject(undefined, { '.': 'fixtures/pack/plugins/notes' })
  const hook = read('hooks/hook.mjs')
  const writeHook = (source) => writeFileSync(join(dir, 'hooks/hook.mjs'), source)

  writeHook(`${hook}if (input) throw new Error('No rules')`)
  expect((await init('--host', 'claude-code')).all).toMatch(/hooks.json.*PreToolUse.*No rules.*No file was written/s)

  writeHook(hook)
  expect(await init('--host', 'claude-code')).toMatchObject({ exitCode: 0 })
  expect(read('e2e/claude-code.test.ts')).toMatch(/skills.*'review'.*commands.*'summary'.*'reader'.*'PreToolUse'/s)
  expect(JSON.parse(read('package.json'))).toEqual({ private: true, scripts: { 'test:e2e': 'vitest run --dir e2e' } })
  rmSync(join(dir, 'agents'), { recursive: true })
  expect((await vitest()).all).toMatch(/AssertionError.*reader/s)
})

test.skipIf(isQuick)('an MCP server is recognised, and its test fails when it loses a tool', async () => {
  const manifest = { name: '@me/mcp-notes', mcpName: 'notes', bin: { notes: 'my #1/server.mjs' } }
  const { dir, init, vitest, read } = createProject(manifest, {
    'my #1/server.mjs': 'fixtures/notes-plugin/server.mjs',
  })
  const server = read('my #1/server.mjs')
  const write = (source) => writeFileSync(join(dir, 'my #1/server.mjs'), source)

  write('throw new Error("No database")')
  expect((await init('--host', 'dsh')).all).toMatch(/No database.*No file was written/s)
  expect(existsSync(join(dir, 'e2e'))).toBe(false)

  write(server)
  expect(await init('--host', 'dsh')).toMatchObject({ exitCode: 0 })
  write(server.replace("name: 'save'", "name: 'store'"))
  expect((await vitest()).all).toMatch(/AssertionError: .* to include 'mcp__notes__save'/)
})
