export { defineEval } from './define.ts'
export { matchTrajectory } from './trajectory.ts'
export type { Eval } from './types.ts'
