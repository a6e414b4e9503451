import { randomUUID } from 'node:crypto'
import { isUrl } from '../../../mock-llm/internal.ts'
import { aFunction, anEnv, arrayOf, aString, checkOptions } from '../../base/options.ts'
import { type AgentContext, type ConnectionFor, defineHost, type Host, type LaunchContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { TurnTracker } from './traffic.ts'

type AgentInfo = Pick<AgentContext, 'name' | 'home' | 'cwd' | 'llmUrl'>

export interface CommandOptions {
  /** A program's name or path. A JavaScript or TypeScript file runs on this Node. */
  command: string | URL
  args?: readonly string[] | ((agent: AgentInfo) => readonly string[])
  env?: Env | ((agent: AgentInfo) => Env)
  /** A line of its output, or a function that resolves when it is ready. Default: as soon as it has started. */
  ready?: string | RegExp | ((agent: AgentInfo & { signal: AbortSignal }) => Promise<unknown>)
  /** Makes a prompt into the line that is written to its stdin. Default: the prompt itself. */
  formatPrompt?(text: string): string
}

const NO_CONTROL_CHANNEL = 'a plain program has no way to be asked'
const UNSUPPORTED = {
  callTool: `${NO_CONTROL_CHANNEL}, so script the call`,
  interrupt: NO_CONTROL_CHANNEL,
  permissions: NO_CONTROL_CHANNEL,
  scenario: 'no code of ours runs in it',
  sessionLog: 'its events come from its model traffic, so use agent.events',
}
const KEY = 'troupe-mock-key'

/**
 * Any program as an agent. It finds its mock in the usual variables, such as OPENAI_BASE_URL.
 *
 * @example
 * const host = command({ command: './my-agent.js', ready: /listening/ })
 */
export function command(options: CommandOptions): Host {
  const isFunction = (value: unknown): boolean => typeof value === 'function'
  const strings = arrayOf('strings', (item) => typeof item === 'string')
  checkOptions('command()', options, {
    command: ["a program's name or path", (value) => aString[1](value) || isUrl(value)],
    args: [`${strings[0]}, or a function`, (value) => strings[1](value) || isFunction(value)],
    env: [`${anEnv[0]}, or a function`, (value) => anEnv[1](value) || isFunction(value)],
    ready: [
      'a string, a RegExp or a function',
      (value) => aString[1](value) || value instanceof RegExp || isFunction(value),
    ],
    formatPrompt: aFunction,
  })
  if (options.command === undefined)
    throw new TypeError("command() needs a program: command({ command: './my-agent.js' })")
  return defineHost({
    name: 'command',
    neverLogs: ['native', 'hook', 'permission.ask', 'permission.reply'],
    unsupported: UNSUPPORTED,
    launch: (context) => launch(context, options),
  })
}

async function launch(
  context: LaunchContext,
  options: CommandOptions,
): Promise<ConnectionFor<unknown, typeof UNSUPPORTED>> {
  const { name, home, cwd, llmUrl, signal, session = randomUUID() } = context
  const { args = [], env, ready, formatPrompt = (text) => text } = options
  const agent = { name, home, cwd, llmUrl }
  const traffic = new TurnTracker((event) => context.emit({ ...event, session }))
  const printed = Promise.withResolvers<void>()
  context.subscribe((event) => {
    traffic.onEvent(event)
    if (event.type !== 'output' || ready === undefined || typeof ready === 'function') return
    if (typeof ready === 'string' ? event.text.includes(ready) : event.text.search(ready) !== -1) printed.resolve()
  })

  const [program, ...first] = commandLine(context, String(options.command))
  const child = await context.spawn(program, [...first, ...(typeof args === 'function' ? args(agent) : args)], {
    env: { ...modelEnv(llmUrl), TROUPE_SESSION: session, ...(typeof env === 'function' ? env(agent) : env) },
  })
  if (ready !== undefined) await (typeof ready === 'function' ? ready({ ...agent, signal }) : printed.promise)

  return {
    session,
    idle: () => traffic.idle(),
    async prompt(text) {
      const line = formatPrompt(text)
      if (/[\r\n]/.test(line)) {
        throw new TypeError(
          'A prompt is one line of stdin. For more, give command() a formatPrompt, such as JSON.stringify.',
        )
      }
      traffic.expect(text)
      child.write(`${line}\n`)
    },
  }
}

function commandLine(context: LaunchContext, given: string): [string, ...string[]] {
  if (/\.[cm]?[jt]s$/.test(given)) return [process.execPath, context.resolve(given, 'program')]
  return [/[\\/]/.test(given) ? context.resolve(given, 'program') : given]
}

function modelEnv(url: string): Env {
  return {
    TROUPE_LLM_URL: url,
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_BASE: `${url}/v1`,
    OPENAI_API_KEY: KEY,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: KEY,
    DEEPSEEK_BASE_URL: url,
    DEEPSEEK_API_KEY: KEY,
    // Python would otherwise keep its ready line in a buffer.
    PYTHONUNBUFFERED: '1',
  }
}
