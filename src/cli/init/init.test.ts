import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { scratchDir } from '../../../test/support/scratch.ts'
import { findHosts } from '../../hosts/list.ts'
import { writeFiles } from '../../sandbox/files.ts'
import { describeUntestedPlugin, findCodeUnderTest, hostsOf } from './code-under-test.ts'
import { writeSetup } from './files.ts'
import { readProject } from './project.ts'
import { literal } from './templates.ts'

const WORKFLOW = '.github/workflows/troupe.yml'

async function create(manifest, files = {}, subfolder = '') {
  const top = scratchDir()
  const json = typeof manifest === 'string' ? manifest : JSON.stringify(manifest)
  await writeFiles(top, { [join(subfolder, 'package.json')]: json, ...files })
  const read = (file) => readFileSync(join(top, file), 'utf8')
  return {
    read,
    project: () => readProject(join(top, subfolder)),
    runs: () => parse(read(WORKFLOW)).jobs.e2e.steps.flatMap(({ run }) => run ?? []),
    snapshot: () =>
      readdirSync(top, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), 'utf8')]),
  }
}

test.for([
  [{ pi: { extensions: [] }, dsh: {} }, {}, ['dsh', 'pi']],
  [{ peerDependencies: { '@earendil-works/pi-coding-agent': '*' } }, {}, ['pi']],
  [{ devDependencies: { '@opencode-ai/plugin': '*' } }, {}, ['opencode-v1']],
  [{ dependencies: { '@opencode/plugin': '*' } }, {}, ['opencode-v2']],
  [{}, { '.codex-plugin/plugin.json': '{}' }, ['codex']],
  [{}, { 'gemini-extension.json': '{}', 'qwen-extension.json': '{}' }, ['gemini', 'qwen']],
  [{ main: 'index.js' }, { 'index.js': '' }, []],
])('%j with %j is a plugin of %j', async ([manifest, files, names]) => {
  const { project } = await create(manifest, files)
  expect(hostsOf(await project()).map(({ program }) => program.name)).toEqual(names)
})

test('the code under test is what the flags name, then the plugin, then the server', async () => {
  const manifest = { pi: {}, main: 'index.js', dependencies: { '@modelcontextprotocol/sdk': '*' } }
  const project = await (await create(manifest, { 'src/server.ts': '', 'run.sh': '' })).project()
  const find = (host, flags = {}) => findCodeUnderTest(project, findHosts([host])[0], flags)

  expect(find('pi')).toEqual({ kind: 'plugin', path: project.dir })
  expect(find('dsh')).toEqual({ kind: 'server', path: join(project.dir, 'src/server.ts') })
  expect(find('pi', { server: 'src/server.ts' })).toEqual(find('dsh'))
  expect(find('pi', { plugin: false })).toBeUndefined()
  expect(() => find('pi', { plugin: 'lib/gone.js' })).toThrow("The plugin 'lib/gone.js' is not there. Build it first")
  expect(() => find('pi', { server: 'run.sh' })).toThrow('is no JavaScript or TypeScript file')
})

test('a plugin that is set up on another host than its own is told what its test leaves out', async () => {
  const skill = '---\nname: review\ndescription: Reviews\n---\n'
  const files = { '.claude-plugin/plugin.json': '{"name":"notes"}', 'skills/review/SKILL.md': skill }
  const project = await (await create({}, files)).project()
  const on = (host) => describeUntestedPlugin(project, findCodeUnderTest(project, findHosts([host])[0], {}))

  expect(on('pi')).toMatch(/only its skills.*troupe init --host claude-code$/)
  expect(on('claude-code')).toBeUndefined()
})

test('an empty project gets a config, a script, ignores and a workflow, and a second run changes nothing', async () => {
  const { project, read, runs, snapshot } = await create('{\r\n\t"name": "a"\r\n}\r\n', { 'package-lock.json': '' })

  expect(writeSetup(await project(), 'pi', () => {})).toBe('npm run test:e2e')

  expect(read('package.json')).toBe(
    '{\r\n\t"name": "a",\r\n\t"scripts": {\r\n\t\t"test:e2e": "vitest run --dir e2e"\r\n\t}\r\n}\r\n',
  )
  expect(read('vitest.config.mts')).toContain('plugins: [troupe()]')
  expect(read('.gitignore')).toBe('node_modules/\ntest-results/\n.vitest/\n')
  expect(runs()).toEqual(['npm ci', 'npx troupe install pi', 'npm run test:e2e'])
  const [before, said] = [snapshot(), []]
  writeSetup(await project(), 'codex', (line) => said.push(line))
  expect(snapshot()).toEqual(before)
  expect(said.at(-1)).toContain('It does not install codex')
})

test("a project's own config, script and ignores are kept", async () => {
  const manifest = { type: 'module', scripts: { build: 'tsc', 'test:e2e': 'playwright test' } }
  const files = { 'vite.config.js': 'own', '.gitignore': '/test-results\r\ndist', 'pnpm-lock.yaml': '' }
  const { project, read, runs, snapshot } = await create(manifest, files)

  writeSetup(await project(), 'dsh', () => {})

  expect([read('vite.config.js'), JSON.parse(read('package.json'))]).toEqual(['own', manifest])
  expect(read('.gitignore')).toBe('/test-results\r\ndist\r\n.vitest/\r\n')
  expect(read('vitest.troupe.config.ts')).toContain("include: ['e2e/**/*.test.ts']")
  expect(runs().slice(-2)).toEqual(['pnpm run build', 'pnpm exec vitest run --config vitest.troupe.config.ts'])
  const before = snapshot()
  writeSetup(await project(), 'dsh', () => {})
  expect(snapshot()).toEqual(before)
})

test("the workflow of a workspace's package is at the top of the repository", async () => {
  const { project, read } = await create({}, { '.git/HEAD': '', 'yarn.lock': '' }, 'packages/a: b')

  writeSetup(await project(), 'dsh', () => {})

  const { defaults, steps } = parse(read(WORKFLOW)).jobs.e2e
  expect([defaults.run['working-directory'], steps.at(-1).with.path]).toEqual([
    'packages/a: b',
    'packages/a: b/test-results',
  ])
})

test('a project with its own lock file, below the top of its repository, is told to move the workflow', async () => {
  const { project } = await create({}, { '.git/HEAD': '', 'plugin/yarn.lock': '' }, 'plugin')
  const lines = []

  writeSetup(await project(), 'dsh', (line) => lines.push(line))

  expect(lines.at(-1)).toMatch(/only at the top of the repository/)
})

test.for([
  ['bun', 'bun.lockb', { packageManager: 'bun@1.1.30' }, { 'bun.lockb': '' }, ''],
  ['pnpm', 'pnpm-lock.yaml', { packageManager: 'pnpm@10.0.0' }, { 'pnpm-lock.yaml': '', 'package-lock.json': '' }, ''],
  ['pnpm', 'js/pnpm-lock.yaml', {}, { 'js/pnpm-lock.yaml': '' }, 'js/notes'],
  ['yarn', 'package.json', '\ufeff{ "packageManager": "yarn@4.0.0" }', {}, ''],
])('%s is found, with %s', async ([name, lockFile, manifest, files, subfolder]) => {
  const { project, read } = await create(manifest, { '.git/HEAD': '', ...files }, subfolder)

  expect(writeSetup(await project(), 'pi', () => {})).toBe(`${name} run test:e2e`)

  expect(read(WORKFLOW)).toContain(`hashFiles('${lockFile}',`)
})

test.for([
  ['e2e-agents', { 'e2e/pages/login.spec.ts': "import { test } from '@playwright/test'" }],
  ['e2e-agents', { 'playwright.config.ts': '' }],
  ['e2e', { 'e2e/pi.test.ts': "import { test } from 'agent-troupe/vitest'" }],
])('the tests go to %s beside %j', async ([folder, files]) => {
  const { project, read } = await create({}, files)

  writeSetup(await project(), 'pi', () => {})

  expect(JSON.parse(read('package.json')).scripts['test:e2e']).toBe(`vitest run --dir ${folder}`)
})

test.for([
  [{ notes: 'cli.js', 'notes-mcp': 'other.js' }, 'other.js'],
  [{ notes: 'cli.js', notesd: 'daemon.js' }, 'daemon.js'],
  [{ setup: 'setup.sh', notes: 'cli.js' }, 'cli.js'],
])('of the programs %j, the server is %s', async ([bin, server]) => {
  const files = { 'cli.js': '', 'other.js': '', 'setup.sh': '', 'daemon.js': 'new StdioServerTransport()' }
  const project = await (await create({ mcpName: 'notes', bin }, files)).project()

  expect(findCodeUnderTest(project, findHosts(['pi'])[0], {}).path).toBe(join(project.dir, server))
})

test.for(['{', '[]', '{ "scripts": "x" }'])('the package.json %s is refused', async (json) => {
  await expect((await create(json)).project()).rejects.toThrow('package.json')
})

test.for(["it's", 'a\\"b', 'a\\', '\n\u2028`'])('%j stays text in a test file', (text) => {
  expect(new Function(`return ${literal(text)}`)()).toBe(text)
})
