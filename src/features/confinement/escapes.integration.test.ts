import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { root } from '../../../test/support/nested-run.ts'
import { scratchDir } from '../../../test/support/scratch.ts'

// The namespace has only lo. 192.0.2.0/24 is routed to it without being its address, so it passes for another machine.
const SET_UP = `ip link set lo up && ip route add local 192.0.2.0/24 dev lo &&
  mount --bind "$0" /etc/resolv.conf && exec "$@"`
const PATH = '/usr/bin:/bin:/usr/sbin:/sbin'
const NAMESPACE = ['unshare', '--map-root-user', '--net', '--mount', 'sh', '-c', SET_UP]
const AS_USER = [
  'bwrap',
  '--unshare-user',
  '--uid',
  '4321',
  '--gid',
  '4321',
  '--die-with-parent',
  '--dev-bind',
  '/',
  '/',
]

const probe = [...NAMESPACE.slice(1), '/etc/hosts', ...AS_USER, 'python3', '-V']
const canRun = spawnSync('unshare', probe, { env: { PATH } }).status === 0

async function tryEscapes(mode, wrapper = []) {
  const resolver = join(scratchDir(), 'resolv.conf')
  writeFileSync(resolver, 'nameserver 192.0.2.53\nsearch office.test\n')
  const driver = [process.execPath, 'fixtures/isolation/escapes.js', scratchDir(), mode]
  const [program, ...args] = [...NAMESPACE, resolver, ...wrapper, ...driver]
  return JSON.parse((await execa(program, args, { cwd: root, env: { PATH } })).stdout)
}

describe.runIf(canRun || (process.env.CI && process.platform === 'linux'))('escapes by accident', () => {
  test('with confine: false, each gets out and none is seen', async () => {
    expect(await tryEscapes('unconfined')).toEqual({
      changed: ['shell', 'python', 'node', 'daemon', 'emptyEnvironment', 'symlink', 'chmod', 'touch', 'workerOfTest'],
      reached: [53, 8001, 8002, 8003, 8004, 8005, 8006, 8007, 8008, 8009, 8011],
      refused: [],
      home: 'mine',
      tmp: 'writable',
    })
  })

  test.for([
    ['as root', [], 'writable'],
    ['as a user', AS_USER, 'writable'],
    ['as a user, with user namespaces off', [...AS_USER, '--disable-userns'], ''],
  ])('confined %s, none gets out and each connection is seen', async ([, wrapper, tmp]) => {
    expect(await tryEscapes('confined', wrapper)).toEqual({
      changed: [],
      reached: [8009],
      refused: [
        ...[8001, 8002, 8003, 8004, 8005, 8006].map((port) => `TCP 192.0.2.7:${port}`),
        ...[8007, 8008].map((port) => `UDP 192.0.2.7:${port}`),
        'DNS lookup.example.test',
        'TCP 192.0.2.7:8011',
      ],
      home: 'mine',
      tmp,
    })
  })
})
