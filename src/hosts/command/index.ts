import { randomUUID } from 'node:crypto'
import { formatValue } from '../../base/format.ts'
import { type Connection, type ConnectionFor, defineHost, type Host, type LaunchContext } from '../../core/host.ts'
import { type Invocation, invocationOf, STRINGS } from '../kit/any-program.ts'
import { Conversations } from './conversations.ts'
import { type CommandOptions, checkCommandOptions, isStdinClosed } from './options.ts'
import { startRunner } from './runner.ts'

export type { CommandOptions }

const NO_CONTROL_CHANNEL = 'a plain program has no way to be asked'
const UNSUPPORTED = {
  callTool: `${NO_CONTROL_CHANNEL}, so script the call`,
  loaded: NO_CONTROL_CHANNEL,
  invoke: NO_CONTROL_CHANNEL,
  interrupt: NO_CONTROL_CHANNEL,
  compact: NO_CONTROL_CHANNEL,
  clear: NO_CONTROL_CHANNEL,
  permissions: NO_CONTROL_CHANNEL,
  mcpServers: 'a plain program has no config that we know',
  scenario: 'no code of ours runs in it',
  sessionLog: 'its events come from its model traffic, so use agent.events',
  spawnedBy: 'a program that an agent starts shares the mock of that agent',
}
const NO_PARTS = 'a plain program has no plugins or hooks that we know'
const NO_PROMPT = 'its stdin is closed. Put the prompt in `args`, or give command() `promptArgs`'

/**
 * Any program as an agent. It finds its mock in the usual variables, such as OPENAI_BASE_URL.
 *
 * @example
 * const host = command({ command: './my-agent.js', ready: /listening/ })
 */
export function command(options: CommandOptions): Host {
  checkCommandOptions(options)
  const { sideRequest, sessionOf, promptArgs } = options
  return defineHost({
    name: 'command',
    options,
    neverErrors: { plugin: NO_PARTS, hook: NO_PARTS, mcp: UNSUPPORTED.mcpServers },
    neverLogs: ['native', 'hook', 'permission.ask', 'permission.reply', 'question', 'question.reply'],
    unsupported: isStdinClosed(options) && !promptArgs ? { ...UNSUPPORTED, prompt: NO_PROMPT } : UNSUPPORTED,
    llm: { sideRequest, sessionOf },
    launch: (context) => launch(context, options),
  })
}

type Calls = Required<Pick<Connection, 'idle' | 'prompt' | 'write'>>

async function launch(
  context: LaunchContext,
  options: CommandOptions,
): Promise<ConnectionFor<unknown, typeof UNSUPPORTED>> {
  const { session = randomUUID() } = context
  const { sessionOf, promptArgs } = options
  const invocation = invocationOf(context, options, { TROUPE_SESSION: session })
  const conversations = new Conversations(context.emit, (event) => (sessionOf && event.session) || session)
  context.subscribe((event) => conversations.onEvent(event))
  const calls = promptArgs
    ? await runForEachPrompt(context, invocation, conversations, promptArgs)
    : await runOnce(context, invocation, conversations, options)
  return { session, promptsAnySession: sessionOf !== undefined, ...calls }
}

async function runOnce(
  context: LaunchContext,
  { commandLine: [program, ...args], env }: Invocation,
  conversations: Conversations,
  { ready, stdin, formatPrompt = (text) => text }: CommandOptions,
): Promise<Calls> {
  const { name, home, cwd, llmUrl, signal } = context
  const printed = Promise.withResolvers<void>()
  context.subscribe((event) => {
    if (event.type !== 'output' || ready === undefined || typeof ready === 'function') return
    if (typeof ready === 'string' ? event.text.includes(ready) : event.text.search(ready) !== -1) printed.resolve()
  })
  const child = await context.spawn(program, args, { env })
  if (stdin === 'close') child.closeStdin()
  if (ready !== undefined)
    await (typeof ready === 'function' ? ready({ name, home, cwd, llmUrl, signal }) : printed.promise)

  // Nothing else tells whether a one-shot program has yet to make a request.
  const isOneShot = stdin === 'close' && ready === undefined
  return {
    idle: async (sessions) => void (await (isOneShot && sessions === 'all' ? child.exited : conversations.idle())),
    write: stdin === 'close' ? refuseWrite : (line) => child.write(`${line}\n`),
    async prompt(text) {
      const line = formatPrompt(text)
      if (/[\r\n]/.test(line)) {
        throw new TypeError(
          'A prompt is one line of stdin. For more, give command() a formatPrompt, such as JSON.stringify.',
        )
      }
      child.write(`${line}\n`)
      await conversations.follow(text)
    },
  }
}

async function runForEachPrompt(
  context: LaunchContext,
  { commandLine, env }: Invocation,
  conversations: Conversations,
  promptArgs: (text: string) => readonly string[],
): Promise<Calls> {
  const run = await startRunner(context, commandLine, env)
  let queue = Promise.resolve()
  return {
    idle: () => queue,
    write: refuseWrite,
    prompt(text) {
      const args = promptArgs(text)
      if (!STRINGS[1](args)) throw new TypeError(`promptArgs has to return ${STRINGS[0]}, got ${formatValue(args)}.`)
      queue = queue.then(async () => {
        void conversations.follow(text)
        await run(args)
        await conversations.abandon()
      })
      return queue
    },
  }
}

function refuseWrite(): never {
  throw new Error("The program's stdin is closed.")
}
