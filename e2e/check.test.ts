// `troupe check` on real hosts. e2e/wild/packs.test.ts runs it on packs that others wrote.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { checkReport, runCheck } from '../test/support/check.ts'
import { root } from '../test/support/nested-run.ts'
import { scratchDir } from '../test/support/scratch.ts'
import { FAULTS, NO_FAULTS } from './check-faults.ts'
import { isQuick, isSelected } from './hosts/selection.ts'

const PACK = join(root, 'fixtures/pack')
const HOSTS = ['claude-code', 'codex', 'gemini', 'qwen', 'pi', 'dsh', 'opencode-v1', 'opencode-v2']

function merge(old, added) {
  if (Array.isArray(old)) return [...old, ...added]
  if (typeof old !== 'object') return added
  return { ...old, ...Object.fromEntries(Object.entries(added).map(([key, value]) => [key, merge(old[key], value)])) }
}

function createFolder(changes, from) {
  const dir = scratchDir("it's a pack ")
  if (from) cpSync(from, dir, { recursive: true })
  function write(file, text) {
    mkdirSync(dirname(join(dir, file)), { recursive: true })
    writeFileSync(join(dir, file), text)
  }
  for (const change of changes) {
    for (const [file, text] of Object.entries({ ...change.files, ...change.more })) write(file, text)
    for (const [file, added] of Object.entries(change.merge ?? {})) {
      const old = existsSync(join(dir, file)) ? JSON.parse(readFileSync(join(dir, file), 'utf8')) : undefined
      write(file, JSON.stringify(merge(old, added)))
    }
  }
  return dir
}

describe('troupe check', { timeout: 240_000 }, () => {
  test.for(HOSTS)('finds each planted fault on %s, and nothing else', async (host, { skip }) => {
    if (isQuick || !isSelected(host)) skip()
    const [planted, harmless] = [FAULTS, NO_FAULTS].map((all) =>
      Object.entries(all).filter(([, { hosts }]) => hosts.includes(host)),
    )
    const ignores = { files: { '.gitignore': 'dist/\nprivate/\n' } }
    const dir = createFolder([ignores, ...[...planted, ...harmless].map(([, change]) => change)], PACK)
    // Qwen Code would also load the extension for Gemini CLI at the top.
    const below = host === 'qwen' ? 'plugins/notes/' : ''
    if (below) cpSync(join(dir, '.gitignore'), join(dir, below, '.gitignore'))

    const { exitCode, faults, parts } = await checkReport(join(dir, below), '--host', host)

    const shows = ({ file, text }, { file: wanted, says }) => below + file === wanted && says.test(text)
    const missed = planted.filter(([, fault]) => !faults.some((found) => shows(found, fault))).map(([name]) => name)
    const others = faults.filter((found) => !planted.some(([, fault]) => shows(found, fault)))
    expect({ missed, others, exitCode }).toEqual({ missed: [], others: [], exitCode: 1 })
    for (const [name, { file, says }] of harmless) {
      const reasons = parts.filter((part) => below + part.file === file).map(({ reason }) => reason)
      expect(reasons, name).toContainEqual(expect.stringMatching(says))
    }
    const sound = parts.filter(({ file }) => /(skills\/review|summary|reader)\b/.test(file))
    expect(new Set(sound.map(({ status }) => status))).toEqual(new Set(['ok']))
    expect(readdirSync(faults.at(-1).trace)).toEqual(['trace.jsonl'])
  })

  test.runIf(isSelected('claude-code'))(
    'prints a table for a sound plugin, and leaves its folder as it is',
    async () => {
      const before = readdirSync(PACK, { recursive: true })

      const { stdout, exitCode, cwd } = await runCheck(PACK, '--host', 'claude-code')

      expect(
        stdout
          .replace(/\d{2,3}$/m, 'N')
          .replaceAll(/ {2,}/g, ' | ')
          .split('\n'),
      ).toEqual([
        'notes | claude-code',
        'skill review | ok',
        'command summary | ok',
        'subagent reader | ok',
        'hook SessionStart | ok',
        'hook PreToolUse (Bash) | ok',
        'tokens added | N',
        '',
        '0 faults, 5 ok, 0 not checked',
      ])
      expect([exitCode, readdirSync(cwd), readdirSync(PACK, { recursive: true })]).toEqual([0, [], before])
    },
  )

  test.runIf(isSelected('claude-code') && isSelected('codex') && !isQuick)(
    'finds the hosts by itself, and installs a marketplace with their own commands',
    async () => {
      const plugins = [{ name: 'notes', source: './notes' }]
      const files = {
        '.claude-plugin/marketplace.json': JSON.stringify({ name: 'shop', plugins }),
        '.agents/plugins/marketplace.json': JSON.stringify({
          name: 'shop',
          plugins: [{ ...plugins[0], source: './dist' }],
        }),
        '.gitignore': 'dist',
        'dist/skills/review/SKILL.md': '---\ndescription: Reviews\n---\n',
        'notes/.claude-plugin/plugin.json': '{ "name": "notes" }',
      }

      const { exitCode, results } = await checkReport(createFolder([{ files }]))

      expect(exitCode).toBe(1)
      expect(results).toMatchObject([
        {
          host: 'codex',
          faults: [
            {
              file: '.agents/plugins/marketplace.json',
              text: expect.stringMatching(/plugin add notes@shop` fails.*not get dist, because git/s),
            },
          ],
        },
        {
          host: 'claude-code',
          faults: [
            {
              file: '.claude-plugin/marketplace.json',
              text: expect.stringMatching(/marketplace add <folder>` fails.*owner/s),
            },
          ],
        },
      ])
    },
  )

  test.runIf(isSelected('pi'))('passes the skill of this package', async () => {
    const { exitCode, parts } = await checkReport(join(root, 'skills'), '--host', 'pi')

    expect([exitCode, parts]).toMatchObject([0, [{ name: 'agent-troupe', status: 'ok' }]])
  })

  test.runIf(isSelected('pi'))('checks an MCP server as npm would publish it, and calls no tool', async () => {
    const manifest = { name: 'notes-mcp', version: '1.0.0', mcpName: 'notes', bin: 'server.mjs' }
    const files = {
      'server.mjs': "import './dist/server.mjs'",
      'dist/server.mjs': readFileSync(join(root, 'fixtures/notes-plugin/server.mjs')),
      '.gitignore': 'dist',
    }
    const check = (fields) =>
      checkReport(createFolder([{ files, merge: { 'package.json': { ...manifest, ...fields } } }]), '--host', 'pi')

    expect((await check({})).faults).toMatchObject([
      { file: 'server.mjs', text: expect.stringMatching(/Users do not get dist.server\.mjs, because `npm pack`/) },
    ])
    expect((await check({ files: ['dist'] })).results).toMatchObject([
      { parts: [{ status: 'ok' }], faults: [], tools: expect.arrayContaining([expect.stringMatching(/save$/)]) },
    ])
  })
})
