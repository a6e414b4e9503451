import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir, writeExecutable } from '../../../test/support/scratch.ts'
import { findSeatbeltFault, seatbeltPrefix } from './seatbelt.ts'

test('a path never becomes a part of the profile, and only an online program has no rule for the network', () => {
  const writable = ['/a "b") (allow default']
  const [offline, online] = [false, true].map((online) => seatbeltPrefix({ writable, online }))

  expect(offline.slice(1, 4)).toEqual(['-D', `FOLDER_0=${writable[0]}`, '-p'])
  expect(offline[4]).not.toContain(writable[0])
  expect([offline[4], online[4]].map((profile) => profile.includes('(deny network-outbound (remote ip'))).toEqual([
    true,
    false,
  ])
})

test.for([
  ['/private/var/run/docker.sock', true],
  ['/Users/me/.docker/run/docker.sock', true],
  ['/Users/me/Library/Containers/com.docker.docker/Data/docker.raw.sock', true],
  ['/private/var/folders/a/b/T/podman/machine-api.sock', true],
  ['/private/tmp/tmux-501/default', true],
  ['/private/tmp/.s.PGSQL.5432', false],
])('the profile refuses the socket %s: %s', ([path, isRefused]) => {
  const profile = seatbeltPrefix({ writable: ['/home'], online: true }).at(-1)
  const refused = [...profile.matchAll(/^\(deny .*path-regex #"(.*)"/gm)].map(([, pattern]) => new RegExp(pattern))

  expect(refused.some((pattern) => pattern.test(path))).toBe(isRefused)
  // The last rule wins, so a server of the troupe's own stays within reach.
  expect(profile).toMatch(/\(allow network-outbound \(remote unix-socket \(subpath \(param "FOLDER_0"\)\)\)\)$/)
})

// Each stands in for sandbox-exec, and gets -D, a folder, -p, the profile, Node, and its arguments.
test.skipIf(process.platform === 'win32').for([
  ['confines', 'exec "$5" "$6" "$7" "$8" /no/such/folder/outside "$PORT"', undefined],
  ['lets every write through', 'shift 4; exec "$@"', 'a write outside the allowed folder succeeded'],
  ['allows no write', 'exec "$5" "$6" "$7" /no/such/folder/inside', /ENOENT/],
  ['stops loopback', 'exec "$5" "$6" "$7" "$8" /no/such/folder/outside "$8.sock"', /connect/],
  ['rejects the profile', 'echo "sandbox-exec: unbound variable" >&2; exit 65', 'sandbox-exec: unbound variable'],
  ['runs nothing', 'exit 0', 'it did not run the program'],
])('the proof of a sandbox-exec that %s', async ([, script, fault]) => {
  const program = writeExecutable(join(scratchDir(), 'sandbox-exec'), `#!/bin/sh\nfor PORT; do :; done\n${script}\n`)

  expect(await findSeatbeltFault(program)).toEqual(fault instanceof RegExp ? expect.stringMatching(fault) : fault)
})

test.runIf(process.platform === 'darwin')('the real one passes its proof', async () => {
  expect(await findSeatbeltFault()).toBeUndefined()
})
