import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execa } from 'execa'
import { dir } from 'tmp-promise'
import { expect, onTestFinished, test, vi } from 'vitest'
import { snapshotArgs } from './node-snapshot.ts'

async function enterProject() {
  const { path, cleanup } = await dir({ unsafeCleanup: true })
  mkdirSync(join(path, 'node_modules'))
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(path)
  onTestFinished(() => cwd.mockRestore() ?? cleanup())
  return path
}

test('a program starts from the snapshot with its own arguments and variables, and passes no flag on', async () => {
  const main = join(await enterProject(), 'main.mjs')
  writeFileSync(main, 'console.log(JSON.stringify([process.execArgv, process.argv.slice(2), process.env.GIVEN]))')

  const [args, again] = await Promise.all([snapshotArgs(), snapshotArgs()])

  expect([args.at(-2), again]).toEqual(['--snapshot-blob', args])
  expect(readdirSync(dirname(args.at(-1)))).toHaveLength(1)
  const { stdout } = await execa(process.execPath, [...args, main, '--flag'], { env: { GIVEN: 'yes' } })
  expect(JSON.parse(stdout)).toEqual([[], ['--flag'], 'yes'])
})

test('a project whose cache cannot be written goes without', async () => {
  const project = await enterProject()
  writeFileSync(join(project, 'node_modules/.cache'), '')

  expect(await snapshotArgs()).toEqual([])
})
