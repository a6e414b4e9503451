import { expect, test } from 'vitest'
import { scratchDir } from '../../../../test/support/scratch.ts'
import { writeFiles } from '../../../sandbox/files.ts'
import { claudeCode } from '../../claude-code/index.ts'
import { identify, pluginServers, serversOf } from './declared.ts'

// biome-ignore lint/suspicious/noTemplateCurlyInString: a host expands it
const entry = { command: 'node', args: ['${ROOT}/server.js'] }

test("a plugin's servers are found in its manifest, in the files that this names, and in .mcp.json", async () => {
  const folder = scratchDir()
  await writeFiles(folder, {
    '.claude-plugin/plugin.json': JSON.stringify({ name: 'my.pack', mcpServers: ['./more.json', { inline: entry }] }),
    'more.json': `\uFEFF${JSON.stringify({ mcpServers: { named: entry } })}`,
    '.mcp.json': JSON.stringify({ bare: entry }),
  })
  const host = claudeCode({ plugins: [folder], mcpServers: { given: entry } })

  expect(pluginServers(folder, ['.claude-plugin/plugin.json']).map(({ name }) => name)).toEqual([
    'named',
    'inline',
    'bare',
  ])
  expect(host.mcpTool('bare', 'save')).toBe('mcp__plugin_my_pack_bare__save')
  expect(() => host.mcpTool('baer', 'save')).toThrow("has no 'baer'")
})

test('servers with the same command are told apart by their folder or their variables', () => {
  const declared = [
    ...serversOf({ one: { ...entry, env: { MODE: '1' } }, two: { ...entry, env: { MODE: '2' } } }),
    ...['/a', '/ab'].map((folder) => ({ name: folder, entry, plugin: { name: folder, folder } })),
  ]
  const nameOf = (script, env = {}) => identify(declared, { commandLine: ['node', script], env }).name

  expect([nameOf('/x/server.js', { MODE: '2' }), nameOf('/ab/server.js'), nameOf('/x/other.js')]).toEqual([
    'two',
    '/ab',
    'other',
  ])
})
