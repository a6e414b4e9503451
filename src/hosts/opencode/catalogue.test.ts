import { expect, test } from 'vitest'
import { merge } from '../kit/merge.ts'
import { mayUseCatalogue } from './catalogue.ts'
import { v1 } from './v1/index.ts'
import { v2 } from './v2/index.ts'

test.for([v1, v2])('v$version gets its catalogue only if the test may use another provider', (dialect) => {
  const needs = (config, env?) => mayUseCatalogue(merge(dialect.config('http://127.0.0.1'), config), env)
  expect(needs({})).toBe(false)
  expect(needs({ agent: { plan: { model: 'mock/m' } }, provider: { mock: { name: 'x' } } }, { DEBUG: '1' })).toBe(false)

  expect(needs({ provider: { anthropic: {} } })).toBe(true)
  expect(needs({ providers: { anthropic: {} } })).toBe(true)
  expect(needs({ enabled_providers: ['openai'] })).toBe(true)
  expect(needs({ agents: { plan: { model: 'openai/gpt-5' } } })).toBe(true)
  expect(needs({ plugin: [['/plugin.js', {}]] })).toBe(true)
  expect(needs({}, { ANTHROPIC_API_KEY: 'any' })).toBe(true)
  expect(needs({}, { OPENCODE_DISABLE_PROJECT_CONFIG: undefined })).toBe(true)
})
