export { isOn } from '../../mock-llm/switches.ts'
