// What each host makes of the folders around the scratch home.
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createTroupe } from 'agent-troupe'
import { text } from 'agent-troupe/mock-llm'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { plantDecoys } from '../test/support/decoys.ts'
import { scratchDir } from '../test/support/scratch.ts'
import { isQuick, isSelected } from './hosts/selection.ts'

const entries = import.meta.glob(['./hosts/*.ts', '!./hosts/{selection,command,acp}.ts'], { import: 'default' })

afterEach(() => void vi.unstubAllEnvs())

for (const [file, load] of Object.entries(entries)) {
  const name = file.slice('./hosts/'.length, -'.ts'.length)

  describe.runIf(isSelected(name) && !isQuick)(name, { timeout: 60_000 }, () => {
    test.for(['a project', 'a project that the home cannot leave', 'a plain folder'])(
      'TMPDIR is in %s',
      async (place) => {
        const project = scratchDir('p')
        const temp = join(project, 'tmp')
        plantDecoys(project, 'above')
        mkdirSync(temp)
        vi.stubEnv('TMPDIR', temp)
        if (place.endsWith('leave')) vi.stubEnv('TROUPE_FALLBACK_TMPDIR', temp)
        if (place === 'a plain folder')
          for (const marker of ['.git', '.agents', '.mcp.json']) rmSync(join(project, marker), { recursive: true })
        await using troupe = await createTroupe()
        const files = { 'AGENTS.md': 'Our own rule.', 'CLAUDE.md': 'Our own rule.' }
        const { agent } = await troupe.spawn({ agent: { host: (await load()).host, script: [text('ok')], files } })

        await agent.prompt('Hello')

        const seen = JSON.stringify([agent.llm.requests, agent.events])
        expect(seen.match(/decoy-[\w-]+/g)).toBe(null)
        expect(troupe.home.startsWith(temp)).toBe(place !== 'a project')
        // opencode cannot read its own project's files without those above the home.
        if (place === 'a project' || !name.startsWith('opencode')) expect(seen).toContain('Our own rule.')
      },
    )
  })
}

test.runIf(isSelected('claude-code'))(
  "under a long TMPDIR, Claude Code's socket is in the home",
  async () => {
    const temp = join(scratchDir(), 'long'.repeat(30))
    mkdirSync(temp)
    vi.stubEnv('TMPDIR', temp)
    await using troupe = await createTroupe()
    const { host } = await entries['./hosts/claude-code.ts']()
    const { agent } = await troupe.spawn({ agent: { host, script: [text('ok')] } })

    await agent.prompt('Hello')

    expect(existsSync(join(troupe.home, 'tmp', 'cc-socks', `${agent.pid}.sock`))).toBe(true)
    expect(readdirSync(temp)).toEqual([])
  },
  60_000,
)
