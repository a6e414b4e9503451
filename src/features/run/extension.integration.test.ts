import { isAlive } from '../../../test/support/alive.ts'
import { failureOf, toy } from '../../../test/support/toy/toy.ts'
import { inHome } from '../../base/in-home.ts'
import { expect, test } from '../../vitest/index.ts'
import { createTroupe } from '../open-troupe.ts'

test('a program runs in the scratch home, and gives its exit code and its exact output', async ({ troupe }) => {
  await troupe.run('mkdir', [inHome('sub')])
  const line = 'cat; printf "$HOME $PWD $MINE$VITEST" >&2; exit 3'

  expect(await troupe.run('sh', ['-c', line], { cwd: 'sub', env: { MINE: 'é' }, input: 'a\r\n\nb' })).toEqual({
    code: 3,
    stdout: 'a\r\n\nb',
    stderr: `${troupe.home} ${troupe.home}/sub é`,
  })
  expect((await troupe.run('sh', ['-c', 'kill -9 $$'])).code).toBe(137)
})

test('a daemon that holds its pipes lives until the test ends', async () => {
  const troupe = await createTroupe()
  const pid = Number((await troupe.run('sh', ['-c', 'sleep 600 & echo $!'])).stdout)
  expect(await troupe.strays()).toMatchObject([{ pid }])
  await troupe.close()
  expect(isAlive(pid)).toBe(false)
})

test('a host that it is, or that it starts, is a worker of the test', async ({ troupe }) => {
  const prepare = async ({ args }) => ({ command: 'printenv', args })
  const { alice } = await troupe.spawn({
    alice: { host: toy({ worker: { command: 'toy', prepare } }), spawnedBy: 'test' },
  })

  expect((await troupe.run('toy', ['TROUPE_AGENT'])).stdout).toBe('alice\n')
  expect((await troupe.run('sh', ['-c', 'toy VITEST'], { env: { VITEST: 'true' } })).stdout).toBe('true\n')
  await expect(alice).toHaveEventCount({ type: 'process.exit' }, 2)
})

test('a host that has no worker fails the test', async () => {
  const troupe = await createTroupe()
  await expect(troupe.run('claude', ['-p', 'hi'])).rejects.toThrow("spawnedBy: 'test'")
  await expect(troupe.close()).rejects.toThrow('no worker matches')
})

test('a program that does not exit is killed, and the error has its last output', async ({ troupe }) => {
  // The first run also sets up the shims and the confinement, which the short deadline is not meant to cover.
  await troupe.run('true')
  const error = await failureOf(troupe.run('sh', ['-c', 'echo waiting; exec sleep 600'], { timeout: 1000 }))
  expect(error.message).toMatch(/did not exit\nIt timed out[\s\S]*Last stdout: +waiting/)
  expect(await troupe.strays()).toEqual([])
})

test.for([
  [['yes'], 'It wrote more than 64 MiB'],
  [['git init'], "There is no command 'git init'"],
  [['git', { cwd: '.' }], 'takes a program and an array of strings'],
  [['true', [], { cwd: '..' }], "'cwd' must be a folder in the scratch home"],
  [['true', [], { stdin: '' }], "there is no option 'stdin'"],
])('refuses %j', async ([call, message], { troupe }) => {
  await expect(troupe.run(...call)).rejects.toThrow(message)
})
