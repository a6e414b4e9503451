// The test that is measured: one prompt, for which the model has the host read a file with a built-in tool.
import { text, toolCall } from 'agent-troupe/mock-llm'

const FILE = 'notes.txt'

const HOSTS = {
  dsh: async () => [(await import('agent-troupe/dsh')).dsh(), 'read', { file_path: FILE }],
  pi: async () => [(await import('agent-troupe/pi')).pi(), 'read', { path: FILE }],
  'opencode-v1': async () => [
    (await import('agent-troupe/opencode')).opencode({ version: 1 }),
    'read',
    { filePath: FILE },
  ],
  'opencode-v2': async () => [(await import('agent-troupe/opencode')).opencode({ version: 2 }), 'read', { path: FILE }],
  // Its sandbox does not work on every machine.
  codex: async () => [
    (await import('agent-troupe/codex')).codex({ config: { sandbox_mode: 'danger-full-access' } }),
    'exec_command',
    { cmd: `cat ${FILE}` },
  ],
  'claude-code': async () => [(await import('agent-troupe/claude-code')).claudeCode(), 'Read', { file_path: FILE }],
  gemini: async () => [(await import('agent-troupe/gemini')).gemini(), 'read_file', { file_path: FILE }],
  qwen: async () => [(await import('agent-troupe/qwen')).qwen(), 'read_file', { file_path: FILE }],
}

const [host, tool, args] = await HOSTS[process.env.BENCH_HOST]()

export const troupeOptions = { timeout: 120_000, bootTimeout: 120_000 }

export async function oneTest(troupe, number) {
  const note = `This is note ${number}.`
  // Qwen Code only takes an absolute path.
  const file = host.name === 'qwen' ? { file_path: `${troupe.home}/work/agent/${FILE}` } : {}
  const script = [toolCall(tool, { ...args, ...file }), text('done')]
  const { agent } = await troupe.spawn({ agent: { host, script, files: { [FILE]: note } } })
  const { events } = await agent.prompt('Read the note')
  const result = events.find(({ type }) => type === 'tool.result')
  if (!result?.text.includes(note)) throw new Error(`The tool did not read the note: ${result?.text}`)
}
