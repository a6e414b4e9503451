import { mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createTroupe } from 'agent-troupe'
import { gate, text, toolCall } from 'agent-troupe/mock-llm'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { describe, vi } from 'vitest'
import { isSelected } from './hosts/selection.ts'

const notes = '../fixtures/pi-extensions/notes'
const tools = '../fixtures/pi-extensions/tools.js'

describe.runIf(isSelected('pi'))('pi', () => {
  test("a package's tool, command and custom message", async ({ troupe }) => {
    const { agent } = await troupe.spawn({
      agent: { host: pi({ plugins: [notes, tools] }), script: [text('will do')] },
    })

    expect(await agent.callTool('note', { text: 'milk' })).toEqual({
      text: 'noted',
      isError: false,
      details: { count: 1 },
    })
    expect(await agent.callTool('note', {})).toMatchObject({ isError: true, text: expect.stringMatching(/Validation/) })
    expect(await agent.callTool('fail')).toMatchObject({ isError: true, text: 'it broke' })
    expect(await agent.callTool('nope')).toMatchObject({ isError: true, text: expect.stringMatching(/not found/) })

    await expect(agent.api.command('remnid')).rejects.toThrow(/no extension has a command 'remnid'.*remind/i)
    await agent.api.command('remind', 'Buy')
    await agent.idle()
    const reminder = { type: 'message.user', source: 'reminder', text: 'Buy: milk', details: { count: 1 } }
    await expect(agent.events).toHaveEventsInOrder([
      { type: 'turn.start' },
      reminder,
      { type: 'message.assistant', text: 'will do' },
      { type: 'turn.end', status: 'completed' },
    ])
    await expect(await agent.sessionLog()).toHaveEvent(reminder)

    await expect(agent.api.rpc('dance')).rejects.toThrow("pi refused 'dance'")
    const compiled = realpathSync(join(troupe.home, 'tmp', 'jiti'))
    expect(compiled).toContain(join('.cache', 'agent-troupe'))
    expect(readdirSync(compiled).join()).toContain('src-notes')
  })

  test('a prompt waits while pi is busy, and an interrupt drops it', async ({ troupe }) => {
    const [first, second] = [gate(), gate()]
    const script = [first, text('one'), text('two'), second, text('never said'), text('fresh')]
    const { agent } = await troupe.spawn({ agent: { host: pi(), script } })
    const queued = (message) => agent.waitFor({ type: 'native', name: 'queue_update', data: { followUp: [message] } })

    const one = agent.prompt('First')
    await first.arrived
    const two = agent.prompt('Second')
    await queued('Second')
    first.release()
    expect([(await one).text, (await two).text]).toEqual(['one', 'two'])

    const slow = agent.prompt('Slow')
    await second.arrived
    const dropped = agent.prompt('Dropped')
    await queued('Dropped')
    await agent.interrupt()
    expect([(await slow).status, (await dropped).status]).toEqual(['interrupted', 'interrupted'])
    expect((await agent.prompt('Again')).text).toBe('fresh')
    await expect(agent).not.toHaveEvent({ type: 'message.user', text: 'Dropped' })
  })

  test('confirm is a permission ask, and no dialog hangs', async ({ troupe }) => {
    const host = pi({ plugins: [notes, tools], answerDialog: ({ options }) => options?.at(-1) })
    const { agent } = await troupe.spawn({ agent: { host, script: [toolCall('guarded')] } })
    const nextAsk = () => agent.waitFor({ type: 'permission.ask' }, { after: agent.events.at(-1) })
    await expect(agent).toHaveEvent({ type: 'native', name: 'dialog', data: { title: 'Notes', answer: false } })

    const [asked, call] = [nextAsk(), agent.callTool('guarded')]
    expect(await asked).toMatchObject({ tool: 'guarded', details: { title: 'Careful', message: 'Run it?' } })
    await agent.answer(await asked, 'allow')
    expect((await call).text).toBe('ran with permission')

    expect((await agent.callTool('survey')).text).toBe('["blue",null,null]')
    expect((await agent.callTool('impatient')).text).toBe('false')

    const [open, turn] = [nextAsk(), agent.prompt('Do it')]
    const { id } = await open
    await agent.interrupt()
    expect((await turn).status).toBe('interrupted')
    await expect(agent).toHaveEvent({ type: 'permission.reply', id, allowed: false })
  })

  test('an answerDialog that throws fails the test', async ({ troupe }) => {
    const { agent } = await troupe.spawn({
      agent: { host: pi({ plugins: [tools], answerDialog: () => JSON.parse('{') }) },
    })

    await expect(agent.callTool('survey')).rejects.toThrow('The answerDialog function of agent threw: SyntaxError')
    await expect(troupe.close()).rejects.toThrow('answerDialog')
  })

  test('a scenario module runs inside pi, beside an extension given as a TypeScript file', async ({ troupe }) => {
    const host = pi({ plugins: [`${notes}/src/notes.ts`] })
    const { agent } = await troupe.spawn({
      agent: { host, script: [text('hello')], scenario: './pi-scenarios/notes.scenario.ts' },
    })
    await agent.finished()
    await expect(agent).toHaveEvent({ type: 'message.user', text: 'Hello from inside' })
  })

  test('instructions from above the scratch home stay out', async ({ troupe: outer, onTestFinished }) => {
    const above = join(outer.home, 'above')
    mkdirSync(above)
    writeFileSync(join(above, 'AGENTS.md'), 'Rule of a stranger')
    vi.stubEnv('TMPDIR', above)
    onTestFinished(() => void vi.unstubAllEnvs())
    await using troupe = await createTroupe()
    const { agent } = await troupe.spawn({
      agent: { host: pi(), script: [text('ok')], files: { 'AGENTS.md': 'Rule of the test' } },
    })

    await agent.prompt('Hello')
    expect(agent.llm.requests[0].system.match(/Rule of .*/g)).toEqual(['Rule of the test'])
  })

  test('an extension that throws on load fails the spawn', async ({ troupe }) => {
    const host = pi({ plugins: ['../fixtures/pi-extensions/throws.js'] })
    await expect(troupe.spawn({ agent: { host, script: [] } })).rejects.toThrow(
      /The extension \S+throws\.js failed to load: no licence file/,
    )
  })
})
