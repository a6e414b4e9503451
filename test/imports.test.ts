import { registerHooks } from 'node:module'
import { expect, test } from 'vitest'

// Each test file pays for these, so they are few and small. Load any other package with `await import()`.
const EAGER_PACKAGES = [
  'birpc',
  'cross-spawn',
  'error-stack-parser-es',
  'eventsource-parser',
  'resolve.exports',
  'tmp-promise',
  'tree-kill',
]

const urls: string[] = []
const hooks = registerHooks({
  resolve(specifier, context, next) {
    const found = next(specifier, context)
    if (context.parentURL?.includes('/dist/') && !context.parentURL.includes('/node_modules/')) urls.push(found.url)
    return found
  },
})
await import('agent-troupe/vitest')
await import('agent-troupe/mock-llm')
await import('agent-troupe/dsh')
await import('agent-troupe/pi')
await import('agent-troupe/opencode')
hooks.deregister()

test('a test file loads our bundle and a few small packages', () => {
  const packages = new Set(urls.flatMap((url) => /.*\/node_modules\/((@[^/]+\/)?[^/]+)/.exec(url)?.[1] ?? []))
  expect([...packages].filter((name) => name !== 'vitest' && !EAGER_PACKAGES.includes(name))).toEqual([])
  const own = urls.filter((url) => url.startsWith('file:') && !url.includes('/node_modules/'))
  expect(own.filter((url) => !/\/bundle\/|\/(index|internal)\.js$/.test(url))).toEqual([])
  expect(own).toContainEqual(expect.stringContaining('/bundle/'))
  expect(urls, 'use src/base/http.ts').not.toContain('node:http')
})
