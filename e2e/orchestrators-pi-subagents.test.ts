// pi-subagents, unmodified. Its children are no launches of `pi`, so they are further sessions of their parent.
import { createTroupe } from 'agent-troupe'
import { gate, text, toolCall, when } from 'agent-troupe/mock-llm'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { expectNothingLeft, failureOf, WITH_BOOTS } from '../test/support/orchestrators.ts'
import { wildPackage } from '../test/support/wild.ts'
import { isSelected } from './hosts/selection.ts'

const subagents = isSelected('pi') && (await wildPackage('pi-subagents'))

const bash = (command) => toolCall('bash', { command })
const child = (task, ...steps) => when({ text: `Task: ${task}` }, ...steps)

async function parentHearsOfACrash(troupe, plugins = []) {
  const busy = gate(text('never'))
  const delegate = toolCall('subagent', { agent: 'delegate', task: 'dig', async: true })
  const { boss } = await troupe.spawn({
    boss: {
      host: pi({ plugins: [subagents, ...plugins] }),
      script: [child('dig', bash('echo dug'), busy), delegate, text('started'), text('it has failed')],
    },
  })
  await boss.prompt('Start')
  await troupe.helper('runner', 'subagent-runner').kill({ once: busy })

  await expect(boss).toHaveEvent({ type: 'tool.result', name: 'bash', text: /dug/ })
  // This waits for rest, by when the parent has heard the news if it ever will.
  await expect(boss).not.toHaveEvent({ type: 'turn.end', status: 'failed' })
  await expect([...boss.events]).toHaveEventCount({ type: 'message.user', source: /notify/, text: /failed/ }, 1)
}

describe.runIf(subagents)('pi-subagents', { timeout: 180_000 }, () => {
  test.override({ troupeOptions: WITH_BOOTS })

  test('runs children in the foreground, in the background and in parallel', async ({ troupe }) => {
    const { boss } = await troupe.spawn({
      boss: {
        host: pi({ plugins: [subagents] }),
        script: [
          when({ text: 'Task: look' }, toolCall('bash', { command: 'exit 3' }), text('looked')),
          toolCall('subagent', { agent: 'delegate', task: 'look', async: false }),
          text('done'),
        ],
      },
    })
    await boss.prompt('Delegate it')

    const result = await boss.waitFor({ type: 'tool.result', name: 'bash', isError: true })
    expect(result.session).not.toBe(boss.session)
    await expect(await boss.sessionLog(result.session)).toHaveEvent({ type: 'message.assistant', text: 'looked' })

    boss.llm.add(child('dig', bash('echo dug'), text('found it')))
    boss.llm.add(toolCall('subagent', { agent: 'delegate', task: 'dig', async: true }), text('started'), text('thanks'))
    await boss.prompt('In the background')
    // The child has yet to boot, and the troupe is not at rest until its parent has heard from it.
    await expect(expect(boss).not.toHaveEvent({ source: /notify/, type: 'message.user' })).rejects.toThrow(
      'should not have',
    )
    await expect(boss).toHaveEvent({ type: 'tool.result', name: 'bash', text: /dug/ })
    await boss.waitFor({ type: 'message.assistant', text: 'thanks' })

    const [left, right] = [gate(text('left done')), gate(text('right done'))]
    const tasks = ['left', 'right'].map((task) => ({ agent: 'delegate', task }))
    boss.llm.add(child('left', bash('echo L'), left), child('right', bash('echo R'), right))
    boss.llm.add(toolCall('subagent', { workflow: 'parallel', args: { tasks }, async: false }), text('both done'))
    const turn = boss.prompt('In parallel')
    const requests = await Promise.all([left.arrived, right.arrived])
    for (const held of [left, right]) held.release()
    await turn
    expect(requests[0].session).not.toBe(requests[1].session)
    await expect(boss).toHaveEvent({ type: 'tool.result', text: /^L/, session: requests[0].session })
    await expect(boss).toHaveEvent({ type: 'tool.result', text: /^R/, session: requests[1].session })
    await expect(boss).toHaveEvent({ type: 'tool.result', name: 'subagent', text: /left done[\s\S]*right done/ })
    await expectNothingLeft(troupe)
  })

  test('tells the parent of a child that is killed in mid-turn', async ({ troupe }) => {
    await parentHearsOfACrash(troupe)
    await expectNothingLeft(troupe)
  })

  test('goes red if that news is lost', async () => {
    const sabotage = new URL('../fixtures/orchestrators/lose-messages.js', import.meta.url)
    const message = await failureOf(await createTroupe(WITH_BOOTS), (troupe) => parentHearsOfACrash(troupe, [sabotage]))
    expect(message).toMatch(/0 times, not once[\s\S]*text\('it has failed'\)/)
  })
})
