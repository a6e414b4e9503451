import { createTroupe } from 'agent-troupe'
import { dsh } from 'agent-troupe/dsh'
import { INTERCOM, playFlow, scripts } from './script.mjs'

/** The flow on agent-troupe, from making the home to removing it. */
export async function runOurs(profile, prebootRestarts) {
  const host = dsh({ profile, plugins: [INTERCOM] })
  const troupe = await createTroupe()
  try {
    const agents = await troupe.spawn({
      planner: { host, script: scripts.planner },
      worker: { host, script: scripts.worker, prebootRestarts },
    })
    const isSaid = (event) => event.type === 'message.assistant' || event.type === 'tool.result'
    await playFlow({
      ...agents,
      expectText: (agent, pattern) => agent.waitFor((event) => isSaid(event) && pattern.test(event.text)),
    })
  } finally {
    await troupe.close()
  }
}
