// The benchmarked flows. Every driver runs the same `scripts` and `play`, so all do the same work and make the same checks.
import { fileURLToPath } from 'node:url'
import { text, toolCall } from 'agent-troupe/mock-llm'

export const INTERCOM = fileURLToPath(new URL('../../fixtures/intercom/lib/dsh.js', import.meta.url))

const send = toolCall('intercom', { action: 'send', to: 'worker', message: 'build the parser' })
const ask = toolCall('intercom', { action: 'ask', to: 'planner', message: 'tabs or spaces?' })
const reply = toolCall('intercom', { action: 'reply', message: 'spaces' })

/** Roster, send, ask and reply, and reconnect. */
export const WHOLE_FLOW = {
  scripts: {
    planner: [send, text('sent'), reply, text('answered')],
    worker: [ask, text('spaces then'), text('running them')],
  },
  async play({ planner, worker, expectText }) {
    await checkRoster({ planner, worker })

    await planner.prompt('Hand the parser to the worker')
    await expectReply({ planner, worker, expectText })

    await worker.stop()
    await intercom(planner, { action: 'ask', to: 'worker', message: 'are you there?' }, /not currently connected/)
    await intercom(planner, { action: 'send', to: 'worker', message: 'run the tests' }, /queued/)
    await worker.restart()
    await expectText(worker, /running them/)
  },
}

/** The tests of a file, which has each of them several times. */
export const SHORT_FLOWS = {
  roster: { scripts: { planner: [], worker: [] }, play: checkRoster },
  send: {
    scripts: { planner: [send, text('sent')], worker: [text('on it')] },
    async play({ planner, worker, expectText }) {
      await nameBoth({ planner, worker })
      await planner.prompt('Hand the parser to the worker')
      await expectText(planner, /Message sent to worker/)
      await expectText(worker, /on it/)
    },
  },
  'ask and reply': {
    scripts: { planner: [reply, text('answered')], worker: [ask, text('spaces then')] },
    async play(agents) {
      await nameBoth(agents)
      await agents.worker.prompt('Ask the planner about the style')
      await expectReply(agents)
    },
  },
}

async function intercom(agent, args, expected) {
  const { text } = await agent.callTool('intercom', args)
  if (!expected.test(text)) throw new Error(`${args.action} gave: ${text}`)
}

function nameBoth({ planner, worker }) {
  return Promise.all([
    intercom(planner, { action: 'name', alias: 'planner' }, /planner/),
    intercom(worker, { action: 'name', alias: 'worker' }, /worker/),
  ])
}

async function checkRoster({ planner, worker }) {
  await nameBoth({ planner, worker })
  await Promise.all([
    intercom(planner, { action: 'list' }, /^worker .*$/),
    intercom(worker, { action: 'list' }, /^planner .*$/),
  ])
}

async function expectReply({ planner, worker, expectText }) {
  await expectText(worker, /Reply from planner: spaces/)
  await expectText(worker, /spaces then/)
  await expectText(planner, /answered/)
}
