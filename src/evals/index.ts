export { matchTrajectory } from './trajectory.ts'
