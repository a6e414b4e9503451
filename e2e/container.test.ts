import { spawnSync } from 'node:child_process'
import { dirname } from 'node:path'
import { dsh } from 'agent-troupe/dsh'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { root } from '../test/support/nested-run.ts'

const UNPRIVILEGED = ['--unshare-all', '--unshare-user', '--uid', '4321', '--gid', '4321', '--cap-drop', 'ALL']
const probe = spawnSync('bwrap', [...UNPRIVILEGED, '--ro-bind', '/', '/', '--proc', '/proc', 'true'], {
  encoding: 'utf8',
})

/** Only what Node and dsh are made of, and the project. All of it is read-only. */
function mounts(bin) {
  const libraries = process.report.getReport().sharedObjects.filter((path) => path.startsWith('/'))
  const paths = [process.execPath, ...libraries.map((path) => dirname(path)), bin.split('/node_modules/')[0], root]
  return [...new Set(paths)].flatMap((path) => ['--ro-bind', path, path])
}

test('a user without a name or rights runs a troupe in a container without a shell, init or network', async ({
  skip,
}) => {
  skip(probe.status !== 0, `bubblewrap does not work here: ${probe.error?.message ?? probe.stderr}`)
  const bin = dsh().locate().path

  const { stdout } = await execa('bwrap', [
    ...[...UNPRIVILEGED, '--as-pid-1', '--die-with-parent'],
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/scratch', ...mounts(bin), '--remount-ro', '/'],
    ...['--clearenv', '--setenv', 'TMPDIR', '/scratch', '--setenv', 'DSH_BIN', bin, '--chdir', root],
    ...[process.execPath, 'fixtures/isolation/container.js'],
  ])

  expect(JSON.parse(stdout)).toEqual({
    found: [],
    capabilities: 0,
    answer: 'on it',
    home: { uid: 4321, mode: 0o700 },
    during: expect.arrayContaining([
      expect.stringContaining('broker/main.js'),
      expect.stringContaining('watchdog-main'),
    ]),
    after: [],
    files: [],
  })
}, 60_000)
