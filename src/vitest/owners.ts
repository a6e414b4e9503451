import type { MatcherState, TestContext } from 'vitest'
import type { Troupe } from '../driver/types.ts'

type Task = TestContext['task']

const troupes = new WeakMap<object, Troupe>()

export function setTroupeOf(task: Task, troupe: Troupe): void {
  troupes.set(task, troupe)
}

/** The fixture's troupe of the test that is asserting. */
export function troupeOf({ task }: MatcherState): Troupe | undefined {
  return task && troupes.get(task)
}
