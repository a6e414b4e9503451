import { execa } from 'execa'
import { expect, test } from 'vitest'
import { root } from './support/nested-run.ts'

// Each test file pays for these, so they are few and small. Load any other package with `await import()`.
const EAGER_PACKAGES = [
  'birpc',
  'cross-spawn',
  'error-stack-parser-es',
  'eventsource-parser',
  'path-key',
  'resolve.exports',
  'shebang-command',
  'shebang-regex',
  'tmp',
  'tmp-promise',
  'tree-kill',
]

test('a test file loads our bundle, a few small packages, and not the fetch client of Node', async () => {
  const code = `
    await import('vitest')
    const before = new Set(process.moduleLoadList)
    const urls = new Set()
    const resolve = (...args) => { const found = args[2](args[0], args[1]); urls.add(found.url); return found }
    process.getBuiltinModule('node:module').registerHooks({ resolve })
    for (const name of ['vitest', 'dsh', 'pi', 'opencode', 'mock-llm']) await import('agent-troupe/' + name)
    console.log(JSON.stringify([[...urls], process.moduleLoadList.filter((name) => !before.has(name))]))`
  const { stdout } = await execa(process.execPath, ['--input-type=module', '--eval', code], { cwd: root })
  const [urls, builtIns] = JSON.parse(stdout)

  const packages = new Set(urls.flatMap((url) => /.*\/node_modules\/((@[^/]+\/)?[^/]+)/.exec(url)?.[1] ?? []))
  expect([...packages].filter((name) => name !== 'vitest' && !EAGER_PACKAGES.includes(name))).toEqual([])
  const own = urls.filter((url) => url.startsWith('file:') && !url.includes('/node_modules/'))
  expect(own.filter((url) => !/\/bundle\/|\/(index|internal)\.js$/.test(url))).toEqual([])
  expect(own).toContainEqual(expect.stringContaining('/bundle/'))
  expect(builtIns.join()).not.toContain('undici')
})
