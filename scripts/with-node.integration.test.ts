import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { printed } from '../test/support/cli.ts'
import { scratchDir, writeExecutable } from '../test/support/scratch.ts'

/** A checkout, with spaces in its path, whose only dev dependency prints its arguments. */
function setUp() {
  const dir = scratchDir()
  const launcher = join(dir, 'scripts/with-node.mjs')
  mkdirSync(join(dir, 'scripts'))
  copyFileSync(new URL('with-node.mjs', import.meta.url), launcher)
  writeFileSync(join(dir, 'package.json'), '{ "devDependencies": { "tool": "1" } }')
  writeExecutable(join(dir, 'node_modules/tool/package.json'), '{ "bin": { "show": "show.js" } }')
  writeExecutable(join(dir, 'node_modules/tool/show.js'), 'console.log(JSON.stringify(process.argv.slice(2)))')

  const launch = (version, ...args) => {
    const pose = join(dir, `node-${version}.mjs`)
    writeFileSync(pose, `Object.defineProperty(process.versions, 'node', { value: '${version}' })`)
    const options = { env: { PATH: join(dir, 'bin') }, extendEnv: false, reject: false }
    return execa(process.execPath, ['--import', pathToFileURL(pose).href, launcher, ...args], options)
  }
  /** A package manager that runs `body` with the `--prefix` folder as `prefix`. */
  const offer = (name, body) =>
    writeExecutable(
      join(dir, 'bin', name),
      `#!${process.execPath}
      const [fs, path, args] = [require('node:fs'), require('node:path'), process.argv.slice(2)]
      if (args[0] === '--version') process.exit(0)
      const prefix = args[args.indexOf('--prefix') + 1]
      ${body}`,
    )
  return { dir, launch, offer }
}

const delivers = (file) => `const file = path.join(prefix, ${file})
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, '#!/bin/sh\\necho "fetched, PATH=$PATH"', { mode: 0o755 })`
const CONDA = delivers("'bin/node'")
const NPM = delivers("'node_modules', args.at(-1).replace('@24', ''), 'bin/node'")

test.for([[['a b.test.ts']], [['--', 'a b.test.ts']]])("%j reaches a dependency's bin as a filter", async ([args]) => {
  expect(await setUp().launch('24.0.0', 'show', 'run', ...args)).toMatchObject({
    stdout: '["run","a b.test.ts"]',
    stderr: '',
  })
})

test.for([
  [['node', '-e', 'process.exit(7)'], 7, /^$/],
  [['node', '-e', 'process.kill(process.pid, "SIGKILL")'], 137, /^$/],
  [['nope'], 1, /^Could not run nope/],
  [[], 1, /^Usage:/],
])('%j exits with %i', async ([args, exitCode, message]) => {
  expect(await setUp().launch('22.19.0', ...args)).toMatchObject({ exitCode, stderr: expect.stringMatching(message) })
})

test('SIGTERM reaches the command', async () => {
  const code = 'process.on("SIGTERM", () => process.exit(9)).stdin.resume(); console.log("up")'
  const child = setUp().launch('24.0.0', 'node', '-e', code)
  await printed(child, 'up')

  child.kill('SIGTERM')

  expect((await child).exitCode).toBe(9)
})

test.for(['20.20.2', '22.18.0', '23.11.0'])('Node %s fetches one from conda-forge, once', async (version) => {
  const { dir, launch, offer } = setUp()
  offer('micromamba', CONDA)
  offer('npm', NPM)

  const [first, second] = [await launch(version, 'node'), await launch(version, 'node')]

  expect(first.stderr).toContain('Fetching Node 24 from conda-forge (micromamba)')
  expect(first.stdout).toBe(`fetched, PATH=${dir}/.cache/node/bin:${dir}/bin`)
  expect(second.stderr).toBe(`Node ${version} is too old for this project: using Node 24 from .cache/node`)
})

test('npm is next when conda-forge fails, and two launchers share the result', async () => {
  const { dir, launch, offer } = setUp()
  offer('micromamba', 'process.exit(1)')
  offer('npm', NPM)

  const results = await Promise.all([launch('20.0.0', 'node'), launch('20.0.1', 'node')])

  for (const { stdout } of results) expect(stdout).toContain(`fetched, PATH=${dir}/.cache/node/node_modules/node-`)
  expect(readdirSync(join(dir, '.cache'))).toEqual(['node'])
})

test('a store that has lost its Node is replaced', async () => {
  const { dir, launch, offer } = setUp()
  offer('micromamba', CONDA)
  writeExecutable(join(dir, '.cache/node/lib/debris'), '')

  expect((await launch('20.0.0', 'node')).stdout).toContain('fetched')
})

test('with no source that works, it says what to install and keeps nothing', async () => {
  const { dir, launch, offer } = setUp()
  offer('npm', '')

  expect(await launch('20.0.0', 'node')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('no newer one could be fetched. Install Node 24.'),
  })
  expect(readdirSync(join(dir, '.cache'))).toEqual([])
})
