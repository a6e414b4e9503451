export { defineScenario, type ScenarioContext } from './define.ts'
