import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gate, reply, text, toolCall, when } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isSelected } from './hosts/selection.ts'

test.override({ troupeOptions: { reuse: 'file' } })

const host = opencode({ version: 2, plugins: ['../fixtures/workflow/src/index.ts'] })
const report = { type: 'message.user', source: 'workflow', text: /^Workflow finished/ } as const

/** The plugin gives each child session its task's name as a title. */
async function childrenByName(agent) {
  return Object.fromEntries((await agent.api.children()).map((child) => [child.title, child]))
}

describe.runIf(isSelected('opencode-v2'))('a background workflow on opencode v2', () => {
  test('a tool returns at once, three children run in parallel, and a report wakes the parent', async ({ troupe }) => {
    const names = ['lexer', 'parser', 'printer']
    const busy = { lexer: gate(), parser: gate(), printer: gate() }
    const { lead } = await troupe.spawn({
      lead: {
        host,
        files: Object.fromEntries(names.map((name) => [`${name}.txt`, `source of the ${name}`])),
        script: [
          toolCall('workflow_start', { tasks: names.map((name) => ({ name, prompt: `Review the ${name}` })) }),
          text('under way'),
          ...names.map((name) =>
            when(`Review the ${name}`, busy[name], toolCall('read', { path: `${name}.txt` }), text(`${name} is fine`)),
          ),
          when('Workflow finished', text('all reviewed')),
        ],
      },
    })

    // The parent's turn ends, and all three children are with their model, before any of them gets an answer.
    expect((await lead.prompt('Start the reviews')).text).toBe('under way')
    const requests = await Promise.all(names.map((name) => busy[name].arrived))
    const children = await childrenByName(lead)
    expect(Object.keys(children).sort()).toEqual(names)
    expect(requests.map(({ session }) => session)).toEqual(names.map((name) => children[name].id))

    // They end in the order that the test chooses, and the parent sleeps until the last has.
    for (const name of names.toReversed()) {
      await expect(await lead.sessionLog()).not.toHaveEvent(report)
      busy[name].release()
      await lead.waitFor({ type: 'turn.end', session: children[name].id, status: 'completed' })
      await expect(await lead.sessionLog(children[name].id)).toHaveEventsInOrder([
        { type: 'message.user', text: `Review the ${name}` },
        { type: 'tool.result', name: 'read', text: new RegExp(`source of the ${name}`) },
        { type: 'message.assistant', text: `${name} is fine` },
      ])
    }

    await expect(lead).toHaveEventCount(report, 1)
    await expect(lead).toHaveEventsInOrder([
      { type: 'tool.result', text: 'Started lexer, parser, printer' },
      { type: 'turn.end', session: lead.session },
      { type: 'turn.start', session: lead.session },
      {
        ...report,
        text: ['Workflow finished', ...names.map((name) => `${name} succeeded: ${name} is fine`)].join('\n'),
      },
      { type: 'message.assistant', text: 'all reviewed' },
      { type: 'turn.end', session: lead.session, status: 'completed' },
    ])
  })

  test('one child is denied the shell, and another works in a git worktree', async ({ troupe }) => {
    const tasks = [
      { name: 'auditor', prompt: 'Only look', deny: ['shell'] },
      { name: 'builder', prompt: 'Build apart', worktree: true },
    ]
    const build = toolCall('shell', { command: 'git rev-parse --git-dir > built.txt' })
    const buildAnyway = toolCall('shell', build.args, { allowUnoffered: true })
    const { lead } = await troupe.spawn({
      lead: {
        host,
        script: [
          when('Only look', buildAnyway, text('not allowed')),
          when('Build apart', build, toolCall('workflow_status'), text('built')),
          when('Workflow finished', text('noted')),
        ],
      },
    })

    await lead.callTool('workflow_start', { tasks })
    await lead.waitFor({ type: 'message.assistant', text: 'noted' })

    const { auditor, builder } = await childrenByName(lead)
    const offered = ({ id }) => lead.llm.requests.find(({ session }) => session === id).tools.map(({ name }) => name)
    expect(offered(builder)).toContain('shell')
    expect(offered(auditor)).not.toContain('shell')
    await expect(await lead.sessionLog(auditor.id)).toHaveEvent({ type: 'tool.result', name: 'shell', isError: true })

    // Both tried the same command, and the only file that it made is in the worktree.
    const worktree = builder.location.directory
    expect(readFileSync(join(worktree, 'built.txt'), 'utf8')).toContain('.git/worktrees/builder')
    expect(existsSync(join(lead.cwd, 'built.txt'))).toBe(false)

    // opencode has set the plugin up a second time, for the worktree.
    await expect(await lead.sessionLog(builder.id)).toHaveEvent({
      type: 'tool.result',
      name: 'workflow_status',
      text: `Tasks in ${worktree}\nnone`,
    })
  })

  test('a message steers one child at its next step, and another is stopped in mid-stream', async ({ troupe }) => {
    const [thinking, streaming] = [gate(), gate()]
    const tasks = [
      { name: 'writer', prompt: 'Draft the notes' },
      { name: 'rambler', prompt: 'Tell a long story' },
    ]
    const { lead } = await troupe.spawn({
      lead: {
        host,
        files: { 'notes.txt': 'version 2 is out' },
        script: [
          when('Draft the notes', thinking, toolCall('read', { path: 'notes.txt' }), text('kept it short')),
          when('Tell a long story', reply(text('Once upon'), streaming, text(' a time'))),
          when('Workflow finished', text('noted')),
        ],
      },
    })
    await lead.callTool('workflow_start', { tasks })
    const [, story] = await Promise.all([thinking.arrived, streaming.arrived])
    const { writer, rambler } = await childrenByName(lead)
    const steer = { type: 'message.user', source: 'workflow', text: 'Keep it short' } as const

    await lead.callTool('workflow_steer', { name: 'writer', text: 'Keep it short' })

    expect(await lead.api.inbox(writer.id)).toMatchObject([{ payload: { text: 'Keep it short' }, delivery: 'steer' }])
    await expect(await lead.sessionLog(writer.id)).not.toHaveEvent(steer)

    thinking.release()

    // The step under way runs to its end, and the next one, in the same turn, has the message.
    await expect(lead).toHaveEventsInOrder([
      { type: 'tool.result', name: 'read' },
      steer,
      { type: 'message.assistant', text: 'kept it short' },
      { type: 'turn.end', session: writer.id },
    ])
    await expect(lead.events).toHaveEventCount({ type: 'turn.start', session: writer.id }, 1)
    expect(lead.llm.requests.filter(({ session }) => session === writer.id)).toMatchObject([
      { text: 'Draft the notes' },
      { text: 'Keep it short', toolResults: [{ name: 'read' }] },
    ])

    await lead.waitFor({ type: 'native', name: 'session.text.delta', data: { sessionID: rambler.id } })
    await lead.callTool('workflow_stop', { name: 'rambler' })

    await expect(lead).toHaveEvent({ type: 'llm.response', index: story.index, status: 'aborted', text: 'Once upon' })
    await expect(lead).toHaveEvent({ type: 'turn.end', session: rambler.id, status: 'interrupted' })
    await expect(lead).toHaveEventsInOrder([
      { ...report, text: 'Workflow finished\nwriter succeeded: kept it short\nrambler interrupted' },
      { type: 'message.assistant', text: 'noted' },
    ])
    expect(await lead.callTool('workflow_stop', { name: 'rambler' })).toMatchObject({
      isError: true,
      text: expect.stringContaining('No task named rambler is running'),
    })
  })

  test('a quiet report waits in the inbox, and a slash command calls no model', async ({ troupe }) => {
    const { lead } = await troupe.spawn({
      lead: { host, script: [when('Count the files', text('seven')), when('Any news?', text('there are seven'))] },
    })
    const finished = 'Workflow finished\ncounter succeeded: seven'
    const status = `Tasks in ${lead.cwd}\ncounter succeeded: seven`
    const inbox = async () => (await lead.api.inbox()).map(({ payload }) => payload.text)

    await lead.callTool('workflow_start', { tasks: [{ name: 'counter', prompt: 'Count the files' }], wake: false })

    const queued = await lead.waitFor({
      type: 'native',
      name: 'session.inbox.enqueued',
      data: { sessionID: lead.session },
    })
    await expect(lead).not.toHaveEvent({ type: 'turn.start', session: lead.session })
    expect(await inbox()).toEqual([finished])

    expect(await lead.api.commands()).toContainEqual(expect.objectContaining({ name: 'workflow' }))
    await lead.api.command('workflow')

    await expect(lead).not.toHaveEvent({ type: 'llm.request' }, { after: queued })
    expect(await inbox()).toEqual([finished, status])
    expect(await lead.sessionLog()).toEqual([])

    // The next turn takes both along.
    expect((await lead.prompt('Any news?')).text).toBe('there are seven')
    expect(lead.llm.requests.at(-1).text).toBe([finished, status, 'Any news?'].join('\n'))
    expect(await inbox()).toEqual([])
  })
})
