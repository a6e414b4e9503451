export { defineEval } from './define.ts'
export { matchTrajectory } from './trajectory.ts'
