import { toolsOverMcp } from '../kit/served-tools.ts'
import { type KnownHost, projectWith } from '../known-host.ts'
import { geminiLayout } from './layout.ts'
import { geminiProgram } from './program.ts'

export const geminiEntry: KnownHost = {
  program: geminiProgram,
  command: 'gemini',
  usage: 'gemini()',
  create: async (url, options) => (await import('./index.ts')).gemini({ ...toolsOverMcp(url), ...options }),
  asWorker: {
    isNeededFor: ({ kind, name }) =>
      kind === 'commands' || kind === 'subagents' || (kind === 'hooks' && /^SessionStart$|Tool$/.test(name)),
    args: (prompt) => ['--yolo', '--prompt', prompt],
  },
  layout: geminiLayout,
  findPlugin: projectWith('gemini-extension.json'),
  toolPrefix: 'mcp_task_',
}
