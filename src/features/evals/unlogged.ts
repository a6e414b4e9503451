import { isDeepStrictEqual } from 'node:util'
import { resultOf } from './contract.ts'
import type { ServedCall } from './toolbox.ts'
import type { EvalEvent } from './types.ts'

/**
 * Adds to a turn's log the calls that the eval's tools served but that the log lacks, each in its place. Child sessions
 * make such calls, and an agent must not evade the contract by handing a step to one.
 */
export function withUnloggedCalls(log: readonly EvalEvent[], served: readonly ServedCall[]): EvalEvent[] {
  const logged = locate(log, served)
  const lastSaid = log.at(-1)?.type === 'message.assistant' ? log.length - 1 : log.length
  const unlogged = served.flatMap(({ actor: agent, name, args, text, isError }, index) => {
    if (logged[index] !== undefined) return []
    const own = { agent, name, callId: `unlogged-${index}` }
    const events = [
      { type: 'tool.call', ...own, args },
      { type: 'tool.result', ...own, text, isError },
    ]
    return { before: logged.slice(index).find((at) => at !== undefined) ?? lastSaid, events }
  })
  const before = (at: number): EvalEvent[] => unlogged.flatMap((call) => (call.before === at ? call.events : []))
  return [...log.flatMap((event, at) => [...before(at), event]), ...before(log.length)]
}

/** Where each served call is in the log. Hosts may correct arguments, and run the calls of one reply in any order. */
function locate(log: readonly EvalEvent[], served: readonly ServedCall[]): (number | undefined)[] {
  const places = served.map((): number | undefined => undefined)
  let last = -1
  for (const [at, { type, name, args }] of log.entries()) {
    if (type !== 'tool.call') continue
    const isError = resultOf(log, at)?.isError === true
    const free = [...served.keys()].filter(
      (index) => places[index] === undefined && served[index]?.name === name && served[index]?.isError === isError,
    )
    const same = free.filter((index) => isDeepStrictEqual(served[index]?.args, args))
    const candidates = same.length > 0 ? same : free
    const index = candidates.find((each) => each > last) ?? candidates[0]
    if (index === undefined) continue
    places[index] = at
    last = index
  }
  return places
}
