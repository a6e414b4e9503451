import { spawnSync } from 'node:child_process'
import { execa } from 'execa'
import { expect, test } from 'vitest'

// The /etc that gets the settings is an empty one, in a mount namespace of this test's own.
const SET_UP = `set -e
  mount -t tmpfs none /etc
  mkdir /etc/codex /etc/linked
  ln -s linked /etc/claude-code
  touch /etc/codex/config.toml /etc/claude-code/managed-settings.json
  exec "$@"`
const NAMESPACE = ['--map-root-user', '--mount', 'sh', '-c', SET_UP, 'sh']
const canRun = spawnSync('unshare', [...NAMESPACE, 'true']).status === 0

test.runIf(canRun)("the hosts' settings in /etc are hidden from a confined troupe", async () => {
  const script = `
    import { createTroupe } from '${new URL('../../index.ts', import.meta.url)}'
    for (const confine of [false, true]) {
      await using troupe = await createTroupe({ confine })
      const { stdout } = await troupe.run('find', ['/etc/codex/', '/etc/claude-code/', '-type', 'f'])
      console.log(JSON.stringify(stdout.split('\\n').filter(Boolean)))
    }`

  const { stdout } = await execa('unshare', [...NAMESPACE, process.execPath, '--input-type=module', '-e', script], {
    lines: true,
  })

  expect(stdout.map((line) => JSON.parse(line))).toEqual([
    ['/etc/codex/config.toml', '/etc/claude-code/managed-settings.json'],
    [],
  ])
})
