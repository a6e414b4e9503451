import { createTroupe } from 'agent-troupe'
import { dsh } from 'agent-troupe/dsh'
import { INTERCOM } from './script.mjs'

/** A flow on agent-troupe, from making the home to removing it. */
export async function runOurs(flow, options) {
  const troupe = await createTroupe()
  try {
    await playIn(troupe, flow, options)
  } finally {
    await troupe.close()
  }
}

export async function playIn(troupe, { scripts, play }, { profile, prebootRestarts }) {
  const host = dsh({ profile, plugins: [INTERCOM] })
  const agents = await troupe.spawn({
    planner: { host, script: scripts.planner },
    worker: { host, script: scripts.worker, prebootRestarts },
  })
  const isSaid = (event) => event.type === 'message.assistant' || event.type === 'tool.result'
  await play({
    ...agents,
    expectText: (agent, pattern) => agent.waitFor((event) => isSaid(event) && pattern.test(event.text)),
  })
}
