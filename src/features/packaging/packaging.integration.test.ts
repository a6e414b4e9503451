import { execFileSync } from 'node:child_process'
import { existsSync, globSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { writeFiles } from '../../sandbox/files.ts'
import { createTroupe } from '../open-troupe.ts'
import { assertTarball, gitRepository, pack, readTarball } from './index.ts'

const files = ['.env', 'lib/.cache/key.pem', 'lib/deep/a.js', 'lib/index.js', 'package.json']
const check = (rules, manifest) => () => assertTarball({ files, manifest: { name: 'plugin', ...manifest } }, rules)

test('a tarball that keeps to the rules and to its manifest passes', () => {
  const exports = { '.': { import: './lib/index.js' }, './*': './lib/*.js', './hidden': null }
  const manifest = { main: 'lib/index', exports, pi: { extensions: ['./lib', '!lib/old.js'] } }

  expect(check({ has: ['./lib/', 'lib/**/a.js'], lacks: ['li', '**/*.ts'] }, manifest)).not.toThrow()
})

test.for([
  [{ has: ['skills'] }, {}, 'It lacks skills'],
  [{ lacks: ['lib/deep'] }, {}, 'but has lib/deep/a.js'],
  [{ lacks: ['**/*.pem'] }, {}, 'but has lib/.cache/key.pem'],
  [{ lacks: ['*env'] }, {}, 'but has .env'],
  [{}, { exports: { './x': { types: './x.d.ts' } } }, 'exports["./x"]["types"] in package.json names ./x.d.ts'],
  [{}, { dsh: { bundle: { patch: './patch.yml' } } }, 'dsh.bundle.patch in package.json names ./patch.yml'],
  [{ lacks: ['/lib'] }, {}, 'relative to the package'],
  [{ lacks: ['../lib'] }, {}, 'relative to the package'],
  [{ lack: [] }, {}, "no option 'lack'"],
])('%j with %j fails', ([rules, manifest, message]) => {
  expect(check(rules, manifest)).toThrow(message)
})

async function setUp(more) {
  const [home, outer] = [scratchDir(), scratchDir()]
  const plugin = join(outer, 'plugin')
  await writeFiles(plugin, { 'package.json': '{}', 'src/a.ts': '', 'lib/a.js': '', 'node_modules/b.js': '', ...more })
  const committed = async (options) => {
    const cwd = fileURLToPath((await gitRepository({ home }, plugin, options)).replace('git+', ''))
    return execFileSync('git', ['ls-tree', '-r', '--name-only', 'main'], { cwd, encoding: 'utf8' }).trim().split('\n')
  }
  return { home, outer, plugin, committed }
}

test('a repository has what a push would, and what `include` adds', async () => {
  const { outer, committed } = await setUp({ '../.gitignore': 'lib\nnode_modules' })
  expect(await committed()).toEqual(['lib/a.js', 'package.json', 'src/a.ts'])

  execFileSync('git', ['init', '--quiet'], { cwd: outer })

  expect(await committed()).toEqual(['package.json', 'src/a.ts'])
  expect(await committed({ include: ['lib'] })).toEqual(['lib/a.js', 'package.json', 'src/a.ts'])
  await expect(committed({ include: ['dist'] })).rejects.toThrow("'dist' is not in")
})

test('a folder that the repository around it ignores is committed all the same', async () => {
  const { outer, committed } = await setUp({ '../.gitignore': 'plugin', '.gitignore': 'src' })
  execFileSync('git', ['init', '--quiet'], { cwd: outer })

  expect(await committed()).toEqual(['.gitignore', 'lib/a.js', 'package.json'])
})

test("no .git is copied, so the commit cannot land in a repository of the author's", async () => {
  const { plugin, committed } = await setUp({ 'vendor/c.js': '' })
  for (const cwd of [plugin, join(plugin, 'vendor')]) execFileSync('git', ['init', '-q', '-b', 'work'], { cwd })

  expect(await committed({ include: ['.'] })).toContain('vendor/c.js')
})

test('a package whose devEngines ask for pnpm, as `pnpm init` writes them, is packed', async () => {
  const devEngines = { packageManager: { name: 'pnpm', onFail: 'download' } }
  const { home, plugin } = await setUp({ 'package.json': JSON.stringify({ name: 'a', version: '1.0.0', devEngines }) })

  expect((await pack({ home }, plugin)).files).toContain('lib/a.js')
})

test('what cannot be packed or read is named', async () => {
  const manifest = { name: 'plugin', version: '1.0.0', scripts: { prepack: 'node build.cjs' } }
  const { home, outer, plugin } = await setUp({
    'package.json': JSON.stringify(manifest),
    'build.cjs': 'console.error("no compiler"); process.exit(1)',
  })

  await expect(pack(plugin)).rejects.toThrow('takes the troupe')
  await expect(pack({ home }, outer)).rejects.toThrow('there is no package.json')
  await expect(pack({ home }, plugin)).rejects.toThrow('no compiler')
  await expect(readTarball(join(plugin, 'package.json'))).rejects.toThrow("is not a package's tarball")
})

test('a repository that close() cuts short does not bring the home back', async () => {
  const { plugin } = await setUp(Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`lib/${n}.js`, ''])))
  const troupe = await createTroupe()
  const outcome = gitRepository(troupe, plugin).catch((error) => error.message)
  await expect.poll(() => globSync(join(troupe.home, '*/lib')), { interval: 1, timeout: 20_000 }).toHaveLength(1)

  await troupe.close()

  expect([await outcome, existsSync(troupe.home)]).toEqual(['The troupe was closed first.', false])
})

test('a pack that close() overtakes does not bring the home back', async () => {
  const { plugin } = await setUp({ 'package.json': '{ "name": "plugin", "version": "1.0.0" }' })
  const troupe = await createTroupe()

  const [outcome] = await Promise.all([pack(troupe, plugin).catch((error) => error.message), troupe.close()])

  expect([outcome, existsSync(troupe.home)]).toEqual(['The troupe was closed first.', false])
})
