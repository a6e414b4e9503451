import {
  globSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchDir } from '../../../../test/support/scratch.ts'
import { tuneNode } from './node-tuning.ts'

const UNTUNED = { args: [], env: {} }

function enterProject() {
  const path = scratchDir()
  mkdirSync(join(path, 'node_modules'))
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(path)
  vi.stubEnv('TROUPE_NO_TUNING', '')
  onTestFinished(() => cwd.mockRestore() ?? vi.unstubAllEnvs())
  return path
}

async function run(tuning, code, env) {
  const main = join(process.cwd(), 'main.mjs')
  writeFileSync(main, code)
  const options = { env: { ...tuning.env, ...env }, extendEnv: false }
  return (await execa(process.execPath, [...tuning.args, main, '--flag'], options)).stdout
}

const snapshotOf = ({ args }) => args.find((arg) => arg.startsWith('--snapshot-blob='))?.replace(/^.*?=/, '')

test.for([{ eager: false }, { eager: true }])(
  'a program starts from the snapshot with its own arguments and variables, and passes no flag on (eager: $eager)',
  async (options) => {
    enterProject()

    const [tuning, again] = await Promise.all([tuneNode(options), tuneNode(options)])

    expect(again).toEqual(tuning)
    expect(readdirSync(dirname(snapshotOf(tuning)))).toHaveLength(1)
    const code = 'console.log(JSON.stringify([process.execArgv, process.argv.slice(2), process.env.GIVEN]))'
    expect(JSON.parse(await run(tuning, code, { GIVEN: 'yes' }))).toEqual([[], ['--flag'], 'yes'])
  },
)

test('each global, and each member of one, has the type that it has without tuning', async () => {
  enterProject()
  const code = `
    import { Console } from 'node:console'
    const typesIn = (object) => Object.entries(Object.getOwnPropertyDescriptors(object ?? {})).map(([name, { value }]) => [name, typeof value])
    const globals = Object.entries(Object.getOwnPropertyDescriptors(globalThis))
    console.log(JSON.stringify([typeof Console, globals.map(([name, { value }]) => [name, typesIn(value).sort()]).sort()]))`

  const [tuned, plain] = [await run(await tuneNode(), code), await run(UNTUNED, code)]

  expect(JSON.parse(tuned)).toEqual(JSON.parse(plain))
  expect(tuned).toMatch(/^\["function"/)
})

test('threads and forks see what they see without tuning', async () => {
  enterProject()
  const code = `
    import { fork } from 'node:child_process'
    import { once } from 'node:events'
    import 'node:net'
    import { isMainThread, parentPort, Worker } from 'node:worker_threads'
    const file = import.meta.filename
    const seen = [process.execArgv, { ...process.env }]
    if (!isMainThread) parentPort.postMessage(seen)
    else if (process.send) process.send(seen)
    else for (const start of [() => new Worker(file), () => new Worker(file, { env: { OWN: '1' } }), () => fork(file)]) {
      console.log(JSON.stringify(await once(start(), 'message')))
    }`

  const tuned = await run(await tuneNode({ eager: true }), code)

  expect(tuned.split('\n')).toHaveLength(3)
  expect(tuned).toBe(await run(UNTUNED, code))
})

test('only an eager start puts the bodies of functions into the compile cache', async () => {
  const project = enterProject()
  const cacheHasBody = async (options, name) => {
    const cache = join(project, name)
    const code =
      "export function later() { return 'inside' + 'TheBody' + Date.now() }; console.log(process.env.NODE_COMPILE_CACHE)"
    expect(await run(await tuneNode(options), code, { NODE_COMPILE_CACHE: cache })).toBe(cache)
    return globSync(join(cache, '*/*')).some((file) => readFileSync(file).includes('TheBody'))
  }

  expect([await cacheHasBody({}, 'lazy'), await cacheHasBody({ eager: true }, 'eager')]).toEqual([false, true])
})

test("a heap limit of the user's that is below our initial sizes still holds", async () => {
  enterProject()
  const code = "console.log(process.getBuiltinModule('v8').getHeapStatistics().heap_size_limit)"
  const env = { NODE_OPTIONS: '--max-old-space-size=32 --max-semi-space-size=2' }

  expect(await run(await tuneNode({ eager: true }), code, env)).toBe(await run(UNTUNED, code, env))
})

test('a damaged snapshot is built again, and an intact one is not', async () => {
  enterProject()
  const blob = snapshotOf(await tuneNode())
  const { ino, size, mtime } = statSync(blob)
  await tuneNode()
  expect(statSync(blob).ino).toBe(ino)

  const cutShort = () => truncateSync(blob, size >> 1) ?? utimesSync(blob, mtime, mtime)
  const overwrite = () => writeFileSync(blob, Buffer.alloc(statSync(blob).size))
  for (const damage of [cutShort, overwrite, () => rmSync(blob)]) {
    damage()
    const tuning = await tuneNode()
    expect([snapshotOf(tuning), await run(tuning, 'console.log(6 * 7)')]).toEqual([blob, '42'])
  }
})

test('a project whose cache cannot be written goes without a snapshot', async () => {
  const project = enterProject()
  writeFileSync(join(project, 'node_modules/.cache'), '')

  const tuning = await tuneNode()

  expect([snapshotOf(tuning), await run(tuning, 'console.log(6 * 7)')]).toEqual([undefined, '42'])
})

test('TROUPE_NO_TUNING leaves Node as it is', async () => {
  enterProject()
  vi.stubEnv('TROUPE_NO_TUNING', '1')

  expect(await tuneNode({ eager: true })).toEqual(UNTUNED)
})
