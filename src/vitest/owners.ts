// Which troupe the fixture gave to which test.

import type { MatcherState, TestContext } from 'vitest'
import { currentTask } from '../base/vitest-internals.ts'
import type { Troupe } from '../core/types.ts'

export type Task = TestContext['task']

const troupes = new WeakMap<object, Troupe>()
const tasks = new WeakMap<object, Task>()

export function setTestTroupe(task: Task, troupe: Troupe): void {
  troupes.set(task, troupe)
  tasks.set(troupe, task)
}

export function troupeOf(state: MatcherState): Troupe | undefined {
  const task = taskOf(undefined, state)
  return task && troupes.get(task)
}

/** The names of a test's suites and its own. Vitest 4.0 has no `fullTestName`. */
export function titleOf({ name, suite }: Pick<Task, 'name' | 'suite'>): string {
  return suite ? `${titleOf(suite)} > ${name}` : name
}

/** The troupe is asked first, because among concurrent tests the imported `expect` does not know which is calling. */
export function taskOf(troupe: unknown, { task }: MatcherState): Task | undefined {
  return tasks.get(troupe as object) ?? (task as Task | undefined) ?? (currentTask() as Task | undefined)
}
