import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { scratchDir, writeExecutable } from '../../../test/support/scratch.ts'
import { dshProgram } from '../dsh/program.ts'
import { cacheDir, installDir, locate } from './program.ts'

vi.mock('node:os', { spy: true })

let dir = ''

beforeEach(() => {
  dir = scratchDir()
  vi.spyOn(process, 'cwd').mockReturnValue(join(dir, 'project/packages/app'))
  vi.stubEnv('DSH_BIN', '')
  vi.stubEnv('TROUPE_CACHE_DIR', join(dir, 'cache'))
  vi.stubEnv('npm_config_prefix', join(dir, 'global'))
})

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
})

function plant(parent, version = '1.0.0', name = dshProgram.package) {
  const root = join(parent, 'node_modules', dshProgram.package)
  const path = writeExecutable(join(root, dshProgram.entry), '')
  writeFileSync(join(root, 'package.json'), JSON.stringify({ name, version }))
  return { root, path, version }
}

test('looks at the option, the variable, the project, the cache and the global root, in that order', () => {
  const places = [
    ['DSH_BIN', plant(join(dir, 'variable'), '2.0.0')],
    ["the project's node_modules", plant(process.cwd(), '3.0.0')],
    ["the project's node_modules", plant(join(dir, 'project'), '4.0.0')],
    ['the cache', plant(installDir(dshProgram), '5.0.0')],
    ['the global npm root', plant(join(dir, 'global/lib'), '6.0.0')],
  ]
  const option = plant(join(dir, 'option'))
  vi.stubEnv('DSH_BIN', places[0][1].path)

  expect(locate(dshProgram, { bin: option.path })).toMatchObject({
    path: option.path,
    source: 'the bin option',
    version: '1.0.0',
  })
  for (const [source, { root, path, version }] of places) {
    expect(locate(dshProgram)).toMatchObject({ path, source, version })
    rmSync(root, { recursive: true })
    vi.stubEnv('DSH_BIN', '')
  }
})

test('a copy on PATH does not count, and the error names the fix and the places', () => {
  writeExecutable(join(dir, 'bin/dsh'), '#!/bin/sh\n')
  vi.stubEnv('PATH', join(dir, 'bin'))

  expect(() => locate(dshProgram)).toThrow(/^dsh is not installed. Run: npx troupe install dsh\n.*DSH_BIN/)
  expect(() => locate(dshProgram)).toThrow(installDir(dshProgram))
  expect(() => locate(dshProgram, { bin: 'dsh' })).toThrow('dsh is not at')
})

test('the global root is only for a program that asks for it', () => {
  plant(join(dir, 'global/lib'))

  expect(() => locate({ ...dshProgram, global: false })).toThrow(`Looked in the project's node_modules and ${dir}`)
})

test('a named path that holds no host is an error, even with a copy in the cache', () => {
  plant(installDir(dshProgram))
  mkdirSync(join(dir, 'empty'))
  vi.stubEnv('DSH_BIN', join(dir, 'gone'))

  expect(() => locate(dshProgram)).toThrow(`dsh is not at ${dir}/gone, where DSH_BIN points.\nCorrect it`)
  expect(() => locate(dshProgram, { bin: join(dir, 'empty') })).toThrow(`${dir}/empty, where the bin option points`)
})

test("a package's folder and a package manager's shim both lead to the executable", () => {
  const { root, path } = plant(dir)
  const shim = writeExecutable(join(dir, 'node_modules/.bin/dsh'), '#!/bin/sh\n')

  expect(locate(dshProgram, { bin: root }).path).toBe(path)
  expect(locate(dshProgram, { bin: shim }).path).toBe(path)
})

test("another package's version is not reported as the host's", () => {
  const { path } = plant(dir, '9.9.9', 'a-wrapper')

  expect(locate(dshProgram, { bin: path })).toMatchObject({ path, source: 'the bin option', version: undefined })
})

test('the cache is TROUPE_CACHE_DIR, else under XDG_CACHE_HOME, else under the home', () => {
  vi.stubEnv('HOME', dir)
  vi.stubEnv('XDG_CACHE_HOME', join(dir, 'xdg'))
  expect(cacheDir()).toBe(join(dir, 'cache'))
  vi.stubEnv('TROUPE_CACHE_DIR', '')
  expect(cacheDir()).toBe(join(dir, 'xdg/agent-troupe'))
  vi.stubEnv('XDG_CACHE_HOME', '')
  expect(cacheDir()).toBe(join(dir, process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'agent-troupe'))
})

test('a user without a home has the cache in the project', () => {
  for (const name of ['TROUPE_CACHE_DIR', 'XDG_CACHE_HOME', 'LOCALAPPDATA']) vi.stubEnv(name, '')
  vi.mocked(homedir).mockThrowOnce(new Error('uv_os_homedir returned ENOENT'))

  expect(cacheDir()).toBe(join(process.cwd(), 'node_modules/.cache/agent-troupe'))
})

test.for(['node_modules/.bin/dsh.cmd', 'dsh.cmd'])('the Windows shim %s leads to the script behind it', (shim) => {
  const { path } = plant(dir)

  expect(locate(dshProgram, writeExecutable(join(dir, shim), '@echo off')).path).toBe(path)
})
