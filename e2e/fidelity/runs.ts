// The two ways to run a host. Each plays the same tool calls, and returns what the plugin and the model saw.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createTroupe, command as plainProgram } from 'agent-troupe'
import { startMockLlm, text, toolCall } from 'agent-troupe/mock-llm'
import { execa } from 'execa'
import { onTestFinished, vi } from 'vitest'
import { scratchDir } from '../../test/support/scratch.ts'
import { makePicture } from './picture.ts'

const PROMPT = 'Work'
const FILES = { 'notes.txt': 'milk and honey\n', 'picture.png': makePicture() }

// `args` is a function of the working directory for a tool that takes only absolute paths.
const scriptOf = (calls, home) => [
  ...calls.map(({ name, args }) => toolCall(name, typeof args === 'function' ? args(join(home, 'project')) : args)),
  text('done'),
]

/** Starts the host as a person would, for one prompt. Of agent-troupe, it uses only the mock and the host's path. */
export async function runPlain({ host, plainCommand }, calls, signal) {
  // Not in TMPDIR, which may be too long for a socket's path.
  const home = realpathSync(mkdtempSync('/tmp/plain-home-'))
  onTestFinished(() => rmSync(home, { recursive: true, force: true, maxRetries: 3 }))
  const cwd = join(home, 'project')
  await using llm = await startMockLlm({ script: scriptOf(calls, home) })
  const { command, env, files = {} } = plainCommand({ bin: host.locate().path, home, url: llm.url, hasPlugin: true })
  writeFiles(cwd, FILES)
  writeFiles(home, files)
  mkdirSync(join(home, 'tmp'))

  const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`
  await execa(command[0], [...command.slice(1), PROMPT], {
    cwd,
    env: { HOME: home, TMPDIR: join(home, 'tmp'), PWD: cwd, PATH, ...env },
    extendEnv: false,
    stdin: 'ignore',
    cancelSignal: signal,
  })
  return observe(llm.requests, home, cwd)
}

/** For a host that reports its use unless told not to: its own command line, but behind a troupe's refusing proxy. */
export async function runPlainBehindProxy({ host, plainCommand }, calls) {
  const troupe = await createTroupe({ timeout: 60_000 })
  onTestFinished(() => troupe.close())
  const { home } = troupe
  const plain = ({ llmUrl }) => plainCommand({ bin: host.locate().path, home, url: llmUrl, hasPlugin: true })
  writeFiles(home, plain({}).files)
  const program = plainProgram({
    command: process.execPath,
    args: (agent) => [...plain(agent).command.slice(1), PROMPT],
    env: (agent) => plain(agent).env,
    stdin: 'close',
  })
  const options = { host: program, script: scriptOf(calls, home), files: FILES, cwd: 'project', allowExit: true }
  const { agent } = await troupe.spawn({ agent: options })
  await agent.waitFor({ type: 'process.exit', code: 0 })
  return observe(agent.llm.requests, home, agent.cwd)
}

export async function runInTroupe({ host }, calls) {
  // Longer than macOS's default, so that a home inside it has no room for a socket's path.
  vi.stubEnv('TMPDIR', scratchDir('long-'.padEnd(70, 'x')))
  const troupe = await createTroupe({ timeout: 60_000 }).finally(() => vi.unstubAllEnvs())
  onTestFinished(() => troupe.close())
  const options = { host, script: scriptOf(calls, troupe.home), files: FILES, cwd: 'project', permissions: 'allow' }
  const { agent } = await troupe.spawn({ agent: options })
  await agent.prompt(PROMPT)
  return observe(agent.llm.requests, troupe.home, agent.cwd)
}

function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true })
    writeFileSync(join(dir, name), content)
  }
}

function observe(requests, home, cwd) {
  const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : null)
  const { messages } = requests.at(-1)
  const results = messages.filter(({ role }) => role === 'tool')
  return {
    plugin: JSON.parse(read(join(home, 'report.json'))),
    toolResults: results.map(({ text }) => withoutVaryingParts(text.replaceAll(home, '<home>'))),
    pictureKilobytes: messages.flatMap(({ attachments = [] }) => attachments).map(kilobytesOf),
    writtenFile: read(join(cwd, 'list.txt')),
    requests: requests.length,
  }
}

const kilobytesOf = (attachment) => Math.round(JSON.stringify(attachment).length / 1000)

// Codex adds an id and a duration to a tool's output, Claude Code a count of the tokens that are left, and Gemini CLI
// and Qwen Code the id of a shell's process group.
const withoutVaryingParts = (output) =>
  output.replace(
    /^(Chunk ID|Wall time):.*\n|PGID: \S+|<system-reminder>\s*<total_tokens>.*\s*<\/system-reminder>/gm,
    '',
  )
