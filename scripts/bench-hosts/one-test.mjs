// The test that is measured: one prompt, for which the model has the host read a file with a built-in tool.
import { text, toolCall } from 'agent-troupe/mock-llm'

const FILE = 'notes.txt'
const ACP_AGENT = new URL('../../fixtures/acp-agent/agent.js', import.meta.url)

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
  // This agent has no tool that reads, so it echoes the note.
  acp: async () => [(await import('agent-troupe/acp')).acp({ command: ACP_AGENT }), 'echo'],
}

const [host, tool, args] = await HOSTS[process.env.BENCH_HOST]()

export const troupeOptions = { timeout: 120_000, bootTimeout: 120_000 }

/** What the test plays, for a host that runs in `cwd`. `check` takes the tool's result. */
export function turnIn(cwd, number) {
  const note = `This is note ${number}.`
  // Qwen Code only takes an absolute path.
  const input = host.name === 'qwen' ? { file_path: `${cwd}/${FILE}` } : (args ?? { text: note })
  return {
    prompt: 'Read the note',
    files: { [FILE]: note },
    script: [toolCall(tool, input), text('done')],
    check(result) {
      if (!result?.text.includes(note)) throw new Error(`The tool did not read the note: ${result?.text}`)
    },
  }
}

export async function oneTest(troupe, number) {
  const { prompt, files, script, check } = turnIn(`${troupe.home}/work/agent`, number)
  const { agent } = await troupe.spawn({ agent: { host, script, files } })
  const { events } = await agent.prompt(prompt)
  check(events.find(({ type }) => type === 'tool.result'))
}
