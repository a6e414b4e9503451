import { expect, test } from 'vitest'
import { dsh } from '../../dsh/index.ts'
import { pi } from '../../pi/index.ts'
import { toPackageSource } from './source.ts'

const context = { resolve: (path) => `<${path}>` }

test.for([
  ['./plugin.tgz', 'tarball', '<./plugin.tgz>'],
  ['file:plugin.tar.gz', 'tarball', '<plugin.tar.gz>'],
  ['file:///a%20b/plugin.tgz', 'tarball', '<file:///a%20b/plugin.tgz>'],
  ['link:../plugin', 'link', '<../plugin>'],
  ['git+file:///plugin#v1', 'git', 'git+file:///plugin#v1', false],
  ['git@example.invalid:owner/plugin.git#v1', 'git', 'git+ssh://git@example.invalid/owner/plugin.git#v1', true],
  ['https://example.invalid/owner/plugin', 'git', 'git+https://example.invalid/owner/plugin', true],
  ['github:owner/plugin', 'git', 'github:owner/plugin', true],
])('%s is installed', ([entry, kind, location, online]) => {
  expect(toPackageSource(context, entry, {})).toEqual({ kind, location, online })
})

test.for(['./lib/index.js', 'plugin.git', 'C:\\plugin', 'file:///plugin', './a@b:c'])(
  '%s is loaded in place',
  (entry) => {
    expect(toPackageSource(context, entry, {})).toBeUndefined()
  },
)

test.for([
  [() => toPackageSource(context, 'https://example.invalid/plugin.tgz', {}), 'Download it first'],
  [() => dsh({ plugins: [{ path: 'a.tgz', allowBuilds: true }] }), /no option 'allowBuilds'.*allowBuild\b/],
  [() => dsh({ plugins: [{ path: 'a.tgz', config: {} }] }), 'overlay: [{ id, config }]'],
  [() => dsh({ plugins: [{ path: 'a.js', online: true }] }), "no option 'online'"],
  [() => dsh({ mode: 'web', profile: 'minimal' }), "Use 'lean' or 'stock'"],
  [() => pi({ plugins: [{ path: 'a.tgz', allowBuild: true }] }), "no option 'allowBuild'"],
])('bad input is named: %#', ([act, message]) => {
  expect(act).toThrow(message)
})
