import { type Evidence, formatFailure } from '../events/evidence.ts'
import type { Host, HostVersion } from './host.ts'

const LABEL = 'Hosts'

/** Which version of its host each agent runs. Agents whose spawn failed stay, since the failure has to name theirs. */
export class HostVersions {
  readonly #byAgent = new Map<string, HostVersion & { host: string }>()

  async learn(agent: string, host: Host): Promise<void> {
    const found = await host.identify?.()
    if (found) this.#byAgent.set(agent, { ...found, host: host.name })
    else this.#byAgent.delete(agent)
  }

  /** The fields of the agent's `process.start`. */
  of(agent: string): { host?: string; version?: string } {
    const found = this.#byAgent.get(agent)
    return found ? { host: found.host, version: found.version } : {}
  }

  evidence(): Evidence {
    const labels = [...this.#byAgent.values()].map(
      ({ host, version, pinned }) => `${host} ${version}${version === pinned ? '' : ` (the pin is ${pinned})`}`,
    )
    return [LABEL, labels.length > 0 ? [[...new Set(labels)].join(', ')] : []]
  }

  /** What to add to a failure's message so that it names the versions. Empty if it does already. */
  noteFor(message = ''): string {
    const note = formatFailure('', [this.evidence()])
    return message.includes(note.trim()) ? '' : note
  }
}
