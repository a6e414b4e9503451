export { isOn } from '../../mock-llm/internal.ts'
