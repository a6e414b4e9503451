import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeCode } from '../claude-code/index.ts'
import { codex } from '../codex/index.ts'
import { findPlugins } from './extensions.ts'

test.each([
  [{ plugins: [{ path: 'a', config: {} }] }, "'plugins' must be an array of folder paths"],
  [{ mcpServers: { 'a b': { command: 'x' } } }, "'mcpServers' must be"],
  [{ mcpServers: { a: { args: [] } } }, "'mcpServers' must be"],
  [{ mcpServers: { a: { command: 'x', args: 'y' } } }, "mcpServers.a: 'args' must be"],
  [{ mcpServers: { a: { command: 'x', url: 'y' } } }, "mcpServers.a: there is no option 'command'"],
  [{ hooks: { Stop: [{ command: 'x' }] } }, "'hooks' must be"],
])('both hosts reject %j', (options, message) => {
  expect(() => codex(options as never)).toThrow(message)
  expect(() => claudeCode(options as never)).toThrow(message)
})

test.for([
  ['{', 'Could not read'],
  ['{}', 'needs a "name"'],
  ['{ "name": "a" }', "Two plugins are named 'a'"],
])('a plugin with the manifest %s, given twice, is rejected', ([manifest, message], { onTestFinished }) => {
  const dir = mkdtempSync(join(tmpdir(), 'plugin-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  mkdirSync(join(dir, '.meta'))
  writeFileSync(join(dir, '.meta', 'plugin.json'), manifest as string)
  expect(() => findPlugins({ resolve: String } as never, [dir, dir], { manifests: ['.meta/plugin.json'] })).toThrow(
    message,
  )
})
