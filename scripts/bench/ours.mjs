import { createTroupe } from 'agent-troupe'
import { dsh } from 'agent-troupe/dsh'
import { INTERCOM, playFlow, scripts } from './script.mjs'

/** The floor's boots, through a troupe: the time from making its home until the last is ready. */
export async function runOurBoots(profile, rounds) {
  const host = dsh({ profile, plugins: [INTERCOM] })
  const started = performance.now()
  const troupe = await createTroupe()
  try {
    for (const names of rounds) await troupe.spawn(Object.fromEntries(names.map((name) => [name, { host }])))
    return performance.now() - started
  } finally {
    await troupe.close()
  }
}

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
