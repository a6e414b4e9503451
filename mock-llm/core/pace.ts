import type { SlowOptions } from '../script/steps.ts'
import type { Part } from '../wire/format.ts'
import { CHARACTERS_PER_TOKEN } from '../wire/tokens.ts'
import type { Action, Actions } from './actions.ts'

type Write = Action & { type: 'write' }

/** Puts waits between the actions. A stream opens at once; any other response waits as a whole. */
export function pace(actions: Actions, { firstTokenMs = 0, tokensPerSecond }: SlowOptions, isStream: boolean): Actions {
  const msPerCharacter = tokensPerSecond ? 1000 / tokensPerSecond / CHARACTERS_PER_TOKEN : 0
  const [first] = actions
  if (!isStream || first?.type !== 'head' || first.status !== 200) {
    const parts = actions.flatMap((action) => (action.type === 'write' ? action.parts : []))
    return [{ type: 'wait', ms: firstTokenMs + lengthOf(parts) * msPerCharacter }, ...actions]
  }

  const paced: Action[] = [...actions.slice(0, 2), { type: 'wait', ms: firstTokenMs }]
  // Timers count whole milliseconds, so a fast rate sends several frames after one wait.
  let owed = 0
  for (const action of actions.slice(2).flatMap(splitFrames)) {
    if (action.type === 'write') owed += lengthOf(action.parts) * msPerCharacter
    if (owed > 0) {
      paced.push({ type: 'wait', ms: Math.ceil(owed) })
      owed -= Math.ceil(owed)
    }
    paced.push(action)
  }
  return paced
}

/** One write for each frame, with the text that it carries, so that an abort records only what was sent. */
function splitFrames(action: Action): Action[] {
  const part = action.type === 'write' ? action.parts[0] : undefined
  if (action.type !== 'write' || !part || action.frames.length < 2) return [action]

  let next = 0
  return action.frames.map((frame, index): Write => {
    const start = next
    const isLast = index === action.frames.length - 1
    if (isLast) next = part.chunks.length
    else if (frame.includes(`:${JSON.stringify(part.chunks[next])}`)) next++

    const chunks = part.chunks.slice(start, next)
    const piece = { ...part, text: chunks.join(''), chunks }
    return { type: 'write', frames: [frame], parts: chunks.length > 0 || isLast ? [piece] : [], isPartial: !isLast }
  })
}

function lengthOf(parts: readonly Part[]): number {
  return parts.reduce((sum, { text }) => sum + text.length, 0)
}
