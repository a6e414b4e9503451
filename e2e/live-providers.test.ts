// Every host on a model of every provider. Each provider is a server on loopback that refuses what the real one would.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { reasoning, reply, text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { afterAll, beforeAll, describe, onTestFinished, vi } from 'vitest'
import { startStandIn } from '../test/support/provider-rules.ts'
import { isQuick, isSelected } from './hosts/selection.ts'

const MODELS = {
  openai: 'gpt-5.6-sol',
  anthropic: 'claude-sonnet-5',
  deepseek: 'deepseek-v4-flash',
  google: 'gemini-3.5-flash',
  openrouter: 'anthropic/claude-sonnet-5',
}
const FORMATS = {
  'openai-chat': 'Chat Completions',
  'openai-responses': 'Responses',
  'anthropic-messages': 'Messages',
  gemini: 'Gemini',
}

const entries = import.meta.glob(['./hosts/*.ts', '!./hosts/selection.ts', '!./hosts/command.ts'], {
  import: 'default',
})
const hosts = Object.keys(entries).map((file) => file.slice('./hosts/'.length, -'.ts'.length))
const selected = hosts.filter((name) => isSelected(name))
const cells = new Map()
/** For each host, the first of its recordings and the request that it began with. */
const recordings = new Map()
let dir = ''
beforeAll(() => {
  dir = mkdtempSync(join(tmpdir(), 'recordings-'))
})
afterAll(() => rmSync(dir, { recursive: true }))

/** Codex gives its newer models one tool that runs code, and that code calls the others. */
function callOf({ name, args }, { tools }) {
  if (!tools.some((tool) => tool.name === 'exec' && tool.freeform)) return toolCall(name, args)
  return toolCall('exec', `text((await tools.${name}(${JSON.stringify(args)})).content[0].text)`)
}

function setUpOf(agent) {
  const { model, format, tools } = agent.llm.requests.find(({ side }) => !side)
  return { model, format, tools: tools.map(({ name }) => name) }
}

// The replays and the table need the results of the tests before them.
describe.skipIf(isQuick)('live mode', { shuffle: false }, () => {
  const pairs = selected.flatMap((name) => Object.keys(MODELS).map((provider) => [name, provider]))

  test.for(pairs)('%s on %s', async ([name, provider], { troupe }) => {
    const { host, tool, asksFor } = await entries[`./hosts/${name}.ts`]()
    const standIn = await startStandIn(provider, [
      (request) => reply(reasoning('The tool will do.'), callOf(tool, request)),
      text('it worked'),
    ])
    onTestFinished(() => void vi.unstubAllEnvs())
    vi.stubEnv('TROUPE_LIVE', '1')
    vi.stubEnv('TROUPE_LIVE_BASE_URL', standIn.url)
    vi.stubEnv('TROUPE_LIVE_API_KEY', 'made-up-0123456789')
    vi.stubEnv('TROUPE_LIVE_LEDGER', join(dir, 'ledger.jsonl'))
    const live = { provider, model: MODELS[provider], retries: 0, record: join(dir, `${name}-${provider}.yaml`) }

    const { agent, refusal } = await troupe.spawn({ agent: { host, live } }).catch((refusal) => ({ refusal }))
    if (refusal) {
      expect(refusal.message).toMatch(`cannot run ${name} on ${live.model}. The host speaks`)
      cells.set(`${name} ${provider}`, 'refused')
      return
    }
    const answer = await agent.prompt('Use the tool').catch((error) => ({ text: error.message }))

    expect(standIn.refused).toEqual([])
    standIn.llm.verify()
    expect(answer.text).toBe('it worked')
    await expect(agent).toHaveEvent({ type: 'tool.result', name: tool.name, text: tool.result })
    await expect(agent).toHaveEventCount({ type: 'llm.response', live: { reached: true } }, 2)
    const setUp = setUpOf(agent)
    expect(setUp.model).toBe(asksFor?.[live.model] ?? live.model)
    if (host.llm.sessionOf) expect(agent.llm.requests[0].session).toBe(agent.session)
    cells.set(`${name} ${provider}`, FORMATS[setUp.format])
    if (!recordings.has(name)) recordings.set(name, { script: live.record, setUp })
  })

  test.for(selected)('%s replays a recording with the set-up of the live run', async (name, { troupe }) => {
    const { host, tool } = await entries[`./hosts/${name}.ts`]()
    const { script, setUp } = recordings.get(name)
    const { agent } = await troupe.spawn({ agent: { host, script } })

    expect((await agent.prompt('Use the tool')).text).toBe('it worked')

    expect(setUpOf(agent)).toEqual(setUp)
    await expect(agent).toHaveEvent({ type: 'tool.result', text: tool.result })
    await expect(agent).toHaveEventCount({ type: 'llm.response', live: { reached: true } }, 0)
  })

  test.runIf(pairs.length > 0)('the table in the docs has these results', async ({ expect }) => {
    const file = '../docs/live.md'
    const page = readFileSync(new URL(file, import.meta.url), 'utf8')
    const row = (items) => `| ${items.join(' | ')} |`
    const rowOf = (name) => {
      const results = Object.keys(MODELS).map((provider) => cells.get(`${name} ${provider}`))
      // A host that did not run keeps its row.
      return results.every(Boolean)
        ? row([name, ...results])
        : page.split('\n').find((line) => line.startsWith(`| ${name} |`))
    }
    const table = [
      row(['Host', ...Object.entries(MODELS).map(([provider, model]) => `${provider}, \`${model}\``)]),
      `|---${'|---'.repeat(Object.keys(MODELS).length)}|`,
      ...hosts.flatMap((name) => rowOf(name) ?? []),
    ]

    await expect(page.replace(/(?<=<!-- pairs.*\n)[^<]*(?=<!-- end -->)/, `${table.join('\n')}\n`)).toMatchFileSnapshot(
      file,
    )
  })
})
