// A test that passes only because confinement stopped an agent says nothing of the user's code: a broken guard looks
// like one that works. So such a refusal fails the test. A program's attempt at a new log, lock or cache does not.
import type { TroupeInternals } from '../../core/internals.ts'
import type { Evidence } from '../../events/evidence.ts'
import { cacheDir } from '../../hosts/install/program.ts'
import { namesPath } from '../../sandbox/confine/named-paths.ts'
import type { RefusedChange } from '../../sandbox/confine/protocol.ts'
import { isInside } from '../../sandbox/files.ts'

type Refusal = RefusedChange & { agent: string }

const SHOWN = 5
const KEPT_OF_EACH_KIND = 500
// These two folders hold what is installed.
const TOOL_CACHE = /\/node_modules\/\.(?!(?:pnpm|bin)(?:\/|$))/
const VERBS = { loss: 'change', harmless: 'change', write: 'change', socket: 'use', signal: 'signal' }

/** What confinement has kept the processes of a troupe from changing. */
export class Refusals {
  readonly #troupe: TroupeInternals
  readonly #byKind = new Map<Refusal['kind'], Map<string, Refusal>>()
  #hasFailed = false

  constructor(troupe: TroupeInternals) {
    this.#troupe = troupe
  }

  add({ kind, target, agent }: Refusal): void {
    // Hosts and tools keep their own folders up to date, and do without if they cannot.
    if (kind !== 'signal' && kind !== 'socket' && (TOOL_CACHE.test(target) || isInside(cacheDir(), target)))
      kind = 'harmless'
    const ofKind = this.#byKind.get(kind) ?? new Map()
    this.#byKind.set(kind, ofKind)
    if (ofKind.size < KEPT_OF_EACH_KIND) ofKind.set(`${agent} ${target}`, { kind, target, agent })
  }

  evidence(): Evidence[] {
    const { signals = [], writes = [] } = Object.groupBy(this.#all, ({ kind }) =>
      kind === 'signal' ? 'signals' : 'writes',
    )
    const fix =
      "Agents can only write in the scratch home. To allow a folder, add it to the troupe's option `writable`."
    return [
      ['Refused writes', writes.length > 0 ? [...describe(writes), fix] : []],
      ['Refused signals', describe(signals)],
    ]
  }

  /** The error for the first refusal that fails the test. It is given only once. */
  takeFailure(): Error | undefined {
    if (this.#hasFailed || this.#troupe.options.allowRefusedChanges || this.#byKind.size === 0) return undefined
    const calls = this.#troupe.timeline.events.flatMap((event) => (event.type === 'tool.call' ? [event.args] : []))
    const first = this.#all.find(
      ({ kind, target }) => kind === 'loss' || kind === 'signal' || (kind === 'write' && namesPath(calls, target)),
    )
    if (!first) return undefined
    this.#hasFailed = true
    const headline =
      `${first.agent} tried to ${VERBS[first.kind]} ${first.target}, and only the troupe's confinement stopped it.\n` +
      'If a guard should have, that guard does not work. If it may try, give the troupe allowRefusedChanges: true.'
    return new Error(this.#troupe.describe(headline, []))
  }

  get #all(): Refusal[] {
    return [...this.#byKind.values()].flatMap((ofKind) => [...ofKind.values()])
  }
}

function describe(refusals: readonly Refusal[]): string[] {
  const lines = new Set(
    refusals.map(({ agent, kind, target }) => `${agent} was not allowed to ${VERBS[kind]} ${target}`),
  )
  return [...[...lines].slice(0, SHOWN), ...(lines.size > SHOWN ? ['and more'] : [])]
}
