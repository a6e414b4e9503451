export { defineScenario, type Scenario, type ScenarioContext } from './define.ts'
