import type { TroupeInternals } from '../../core/internals.ts'
import type { HelperNote } from '../../events/helper-notes.ts'
import { helperOf, type Report } from '../intercept/inside/protocol.ts'
import { interceptionOf } from '../intercept/interception.ts'

// A helper that floods its output or its sockets must not fill the memory.
const NOTE_LIMIT = 20_000
const LIMIT_NOTICE = '[the trace has no more output or traffic of this helper]'

/** Writes each helper's lane of the trace. These are notes and no events, so no test can depend on them. */
export class Lanes {
  readonly #troupe: TroupeInternals
  readonly #counts = new Map<string, number>()

  constructor(troupe: TroupeInternals) {
    this.#troupe = troupe
  }

  /** For output and traffic, of which only so much is kept. */
  note(note: HelperNote): void {
    const { agent } = note
    const count = (this.#counts.get(agent) ?? 0) + 1
    this.#counts.set(agent, count)
    if (count < NOTE_LIMIT) this.#troupe.timeline.note(note)
    else if (count === NOTE_LIMIT)
      this.#troupe.timeline.note({ type: 'helper.output', agent, stream: 'stderr', text: LIMIT_NOTICE })
  }

  noteTraffic(report: Extract<Report, { connection: string }>): void {
    const { instructions, connections } = interceptionOf(this.#troupe)
    const open = connections.get(report.connection)
    const agent = open && helperOf(instructions, open.listener)
    if (!open || agent === undefined) return
    const ends = { agent, peer: open.agent }
    if (report.type === 'open') this.note({ type: 'helper.connect', ...ends })
    else if (report.type === 'close') this.note({ type: 'helper.close', ...ends, lost: report.lost })
    else this.note({ type: `helper.${report.direction}`, ...ends, text: report.text, bytes: report.bytes })
  }
}
