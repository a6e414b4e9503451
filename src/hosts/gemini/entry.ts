import { STRUCTURED, toolsOverMcp } from '../kit/served-tools.ts'
import { type KnownHost, projectWith } from '../known-host.ts'
import { geminiLayout } from './layout.ts'
import { geminiProgram } from './program.ts'

export const geminiEntry: KnownHost = {
  program: geminiProgram,
  command: 'gemini',
  usage: 'gemini()',
  // Gemini CLI takes a text that is JSON for a missing `structuredContent`, and then refuses it unless it is an object.
  create: async (url, options) =>
    (await import('./index.ts')).gemini({ ...toolsOverMcp(url && url + STRUCTURED), ...options }),
  asWorker: {
    isNeededFor: ({ kind, name }) =>
      kind === 'commands' || kind === 'subagents' || (kind === 'hooks' && /^SessionStart$|Tool$/.test(name)),
    args: (prompt) => ['--yolo', '--prompt', prompt],
    agentOptions: { mode: 'print', args: ['--yolo'] },
  },
  layout: geminiLayout,
  findPlugin: projectWith('gemini-extension.json'),
  toolPrefix: 'mcp_task_',
}
