import { basename } from 'node:path'
import { ownFile } from '../../base/own-file.ts'
import { preloadArg } from '../../base/preload-arg.ts'
import type { Extension } from '../../core/extension.ts'
import type { TroupeInternals } from '../../core/internals.ts'

/** The agents that TROUPE_INSPECT names. */
export function inspectedAgents(): string[] {
  return (process.env.TROUPE_INSPECT ?? '').split(',').flatMap((name) => name.trim() || [])
}

/** Makes those agents wait for a debugger. A troupe without them runs as usual. */
export function inspect(troupe: TroupeInternals): Extension | undefined {
  const names = inspectedAgents()
  if (names.length === 0) return undefined
  return {
    admit(agents) {
      const inspected = agents.filter(({ name }) => names.includes(name))
      const worker = inspected.find(({ options }) => options.spawnedBy !== undefined)
      if (worker)
        throw new Error(`TROUPE_INSPECT cannot debug ${worker.name}: its parent starts it, so we cannot hold it back.`)
      if (inspected.length > 0) troupe.liftDeadlines()
    },
    command([command, ...args], { agent, role }) {
      if (role !== 'host' || !names.includes(agent)) return undefined
      if (command === process.execPath || basename(command, '.exe') === 'node')
        return [command, preloadArg(ownFile('wait', import.meta.url)), ...args]
      throw new Error(
        `TROUPE_INSPECT can only debug a program that runs on Node, and ${agent} is ${basename(command)}.`,
      )
    },
    onOutput(line, agent) {
      const address = /^Debugger listening on (ws:\/\/([\d.:]+)\S*)/.exec(line)
      if (!address || !names.includes(agent)) return
      process.stderr.write(
        `${agent} waits for a debugger at ${address[1]}\nAttach your editor to ${address[2]}, or add that address in chrome://inspect.\n`,
      )
    },
    afterVerdict() {
      const agents = [...troupe.agents.keys()]
      if (agents.length > 0 && !names.some((name) => agents.includes(name)))
        troupe.warnings.warn(
          `TROUPE_INSPECT names ${names.join(', ')}, but this test's agents are: ${agents.join(', ')}.`,
        )
    },
  }
}
