import { toolSpecs } from './toolbox.ts'
import type { Eval } from './types.ts'

/** Asks for the trace that the model would produce. The prompt never shows the contract. */
export function selfReportPrompt(definition: Eval): string {
  const { task, agent = 'agent', collaborators = {} } = definition
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${title}\n${lines.join('\n')}`] : []
  const tools = toolSpecs(definition).map(
    ({ name, description, inputSchema }) => `- ${name} ${JSON.stringify(inputSchema.properties)}: ${description}`,
  )
  const others = Object.entries(collaborators).map(([name, { description }]) => `- ${name}: ${description}`)
  return [
    `You are "${agent}". Do not carry out the task below, and call no tool. Write down the trace that you intend: all ` +
      'that would happen from now until the task is done, in order, including what the others do. Nobody will answer ' +
      'you here, so do not stop to ask or wait: where you would wait for someone, write their part and go on.',
    `<task>\n${task}\n</task>`,
    ...section('The tools that you and the others would have:', tools),
    ...section('The others:', others),
    [
      'Answer with one JSON array. Each item has one of these forms:',
      '{"type": "tool.call", "agent": "<who calls it>", "name": "<tool>", "args": {}}',
      `{"type": "message.assistant", "agent": "${agent}", "text": "<what you say as you end a turn>"}`,
      `{"type": "message.user", "agent": "${agent}", "text": "<a message that one of the others sends you>"}`,
    ].join('\n'),
  ].join('\n\n')
}
