// Tells a helper's crash from an end that is in order.
import type { TroupeInternals } from '../../core/internals.ts'
import { describeExit, type Exit, isCleanExit, signalOf } from '../../process/exit.ts'
import { lastTellingLines } from '../../process/telling-lines.ts'

/** A process of a helper, from the moment that we know of it. */
export interface HelperProcess {
  /** The helper's name. */
  name: string
  pid: number
  /** The agent that it descends from. */
  by?: string
  /** The process that is going to report its exit. */
  parent?: number
  /** It reports its own output, and its exit unless a signal ends it. */
  reportsItself?: boolean
  /** The test or a plugin has sent it a signal to end it. */
  wasSignalled?: boolean
  /** A fault has made it fail. */
  wasStruck?: boolean
  /** It has left the process table, and its parent has yet to say how it ended. */
  isGone?: boolean
  stderr: string[]
}

/** The text of the error, if this end is one. `exit` is absent if no process could tell it. */
export function describeCrash(troupe: TroupeInternals, helper: HelperProcess, exit?: Exit): string | undefined {
  if (helper.wasStruck) return undefined
  const sentence = exit ? judgeExit(troupe, helper, exit) : judgeUnknownExit(troupe, helper)
  return sentence && [sentence, ...lastTellingLines(helper.stderr)].join('\n')
}

function judgeExit(troupe: TroupeInternals, helper: HelperProcess, exit: Exit): string | undefined {
  // Windows gives code 1 to each process that is ended.
  const wasKilled = signalOf(exit) === 'SIGKILL' || (process.platform === 'win32' && exit.code === 1)
  if (isCleanExit(exit) || (wasKilled && isEndExpected(troupe, helper))) return undefined
  return `The helper (pid ${helper.pid}) ${describeExit(exit)}${helper.wasSignalled ? ', while it was being stopped' : ''}.`
}

function judgeUnknownExit(troupe: TroupeInternals, helper: HelperProcess): string | undefined {
  if (isEndExpected(troupe, helper)) return undefined
  const advice = helper.parent ? '' : ' Node processes tell it if the helper is named before troupe.spawn().'
  const sentence = helper.reportsItself
    ? `The helper (pid ${helper.pid}) died of a signal.`
    : `The helper (pid ${helper.pid}) has ended, and may have crashed: no process could tell its exit status.${advice}`
  // Many helpers end when an agent does.
  const hasAgentEnded =
    [...troupe.agents.values()].some(({ launch }) => launch.endedBy) ||
    troupe.timeline.events.some((event) => event.type === 'process.exit' && event.expected)
  if (!hasAgentEnded) return sentence
  if (!troupe.signal.aborted) troupe.warnings.warn(`${helper.name}: ${sentence}`)
  return undefined
}

function isEndExpected({ timeline }: TroupeInternals, { wasSignalled, by = '' }: HelperProcess): boolean {
  return wasSignalled || timeline.of(by).some((event) => event.type === 'fault' && event.group)
}
