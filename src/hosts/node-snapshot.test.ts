import { globSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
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

async function run(args, code, env) {
  const main = join(process.cwd(), 'main.mjs')
  writeFileSync(main, code)
  return (await execa(process.execPath, [...args, main, '--flag'], { env })).stdout
}

test.for([{ eager: false }, { eager: true }])(
  'a program starts from the snapshot with its own arguments and variables, and passes no flag on (eager: $eager)',
  async (options) => {
    await enterProject()

    const [args, again] = await Promise.all([snapshotArgs(options), snapshotArgs(options)])

    expect([args.at(-2), again]).toEqual(['--snapshot-blob', args])
    expect(readdirSync(dirname(args.at(-1)))).toHaveLength(1)
    const code = 'console.log(JSON.stringify([process.execArgv, process.argv.slice(2), process.env.GIVEN]))'
    expect(JSON.parse(await run(args, code, { GIVEN: 'yes' }))).toEqual([[], ['--flag'], 'yes'])
  },
)

test('only an eager start puts the bodies of functions into the compile cache', async () => {
  const project = await enterProject()
  const cacheHasBody = async (options, name) => {
    const cache = join(project, name)
    await run(await snapshotArgs(options), "export function later() { return 'inside' + 'TheBody' + Date.now() }", {
      NODE_COMPILE_CACHE: cache,
    })
    return globSync(join(cache, '*/*')).map((file) => readFileSync(file).includes('TheBody'))
  }

  expect([await cacheHasBody({}, 'lazy'), await cacheHasBody({ eager: true }, 'eager')]).toEqual([[false], [true]])
})

test("a heap limit of the user's that is below our initial sizes still holds", async () => {
  await enterProject()
  const code = "console.log(process.getBuiltinModule('v8').getHeapStatistics().heap_size_limit)"
  const env = { NODE_OPTIONS: '--max-old-space-size=32 --max-semi-space-size=2' }

  expect(await run(await snapshotArgs({ eager: true }), code, env)).toBe(await run([], code, env))
})

test('a project whose cache cannot be written goes without', async () => {
  const project = await enterProject()
  writeFileSync(join(project, 'node_modules/.cache'), '')

  expect(await snapshotArgs()).toEqual([])
})
