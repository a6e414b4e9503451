// What the hosts share that run a program of the user's choice.

import { aFunction, anEnv, arrayOf, aString, type Rule } from '../../base/options.ts'
import { isUrl } from '../../base/url.ts'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'

export type AgentInfo = Pick<AgentContext, 'name' | 'home' | 'cwd' | 'llmUrl'>

export interface ProgramOptions {
  /** A program's name or path. A JavaScript or TypeScript file runs on this Node. */
  command: string | URL
  args?: readonly string[] | ((agent: AgentInfo) => readonly string[])
  env?: Env | ((agent: AgentInfo) => Env)
}

/** The program as it is to be run. */
export interface Invocation {
  commandLine: [string, ...string[]]
  env: Env
}

const KEY = 'troupe-mock-key'

export const STRINGS = arrayOf('strings', (item) => typeof item === 'string')

export const PROGRAM_RULES: Record<keyof ProgramOptions, Rule> = {
  command: ["a program's name or path", (value) => aString[1](value) || isUrl(value)],
  args: orFunction(STRINGS),
  env: orFunction(anEnv),
}

export function orFunction([expected, test]: Rule): Rule {
  return [`${expected}, or a function`, (value) => test(value) || aFunction[1](value)]
}

/** The value of an option that may be a function of the agent. */
export function forAgent<T extends object>(context: AgentInfo, option: T | ((agent: AgentInfo) => T)): T {
  const { name, home, cwd, llmUrl } = context
  return typeof option === 'function' ? option({ name, home, cwd, llmUrl }) : option
}

/** The user's `env` wins over `ownEnv`. */
export function invocationOf(context: AgentContext, options: ProgramOptions, ownEnv?: Env): Invocation {
  const { command, args = [], env = {} } = options
  return {
    commandLine: [...commandLine(context, String(command)), ...forAgent(context, args)],
    env: { ...modelEnv(context.llmUrl), ...ownEnv, ...forAgent(context, env) },
  }
}

function commandLine(context: AgentContext, given: string): [string, ...string[]] {
  if (/\.[cm]?[jt]s$/.test(given)) return [process.execPath, context.resolve(given, 'program')]
  return [/[\\/]/.test(given) ? context.resolve(given, 'program') : given]
}

/** The variables in which the usual SDKs look for their provider. */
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
