import type { MockLlmOptions } from '../../../mock-llm/index.ts'
import { aFunction, aString, checkOptions, oneOf } from '../../base/options.ts'
import { type AgentInfo, PROGRAM_RULES, type ProgramOptions } from '../kit/any-program.ts'

export interface CommandOptions extends ProgramOptions {
  /** A line of its output, or a function that resolves when it is ready. Default: as soon as it has started. */
  ready?: string | RegExp | ((agent: AgentInfo & { signal: AbortSignal }) => Promise<unknown>)
  /** Makes a prompt into the line that is written to its stdin. Default: the prompt itself. */
  formatPrompt?(text: string): string
  /** `'close'` is for a program that reads its stdin to the end before it starts to work. Default `'open'`. */
  stdin?: 'open' | 'close'
  /** Each `prompt()` runs the program once, with these arguments after `args` and with stdin closed. */
  promptArgs?(text: string): readonly string[]
  /** Names the kind of a request that is no part of a turn, such as `'title'`. */
  sideRequest?: MockLlmOptions['sideRequest']
  /** Names the conversation of a request, for a program that has several. `undefined` is the main session. */
  sessionOf?: MockLlmOptions['sessionOf']
}

export function checkCommandOptions(options: CommandOptions): void {
  const isFunction = aFunction[1]
  checkOptions('command()', options, {
    ...PROGRAM_RULES,
    ready: [
      'a string, a RegExp or a function',
      (value) => aString[1](value) || value instanceof RegExp || isFunction(value),
    ],
    formatPrompt: aFunction,
    stdin: oneOf('open', 'close'),
    promptArgs: aFunction,
    sideRequest: aFunction,
    sessionOf: aFunction,
  })
  const { command, ready, formatPrompt, stdin, promptArgs } = options
  if (command === undefined) throw new TypeError("command() needs a program: command({ command: './my-agent.js' })")
  if (promptArgs && ready !== undefined)
    throw new TypeError("command(): 'ready' cannot go with 'promptArgs', since the program only starts at a prompt.")
  if (promptArgs && stdin === 'open')
    throw new TypeError("command(): stdin: 'open' cannot go with 'promptArgs', which closes stdin.")
  if (formatPrompt && isStdinClosed(options))
    throw new TypeError("command(): 'formatPrompt' makes a line for stdin, which is closed. Leave it out.")
}

export function isStdinClosed({ stdin, promptArgs }: CommandOptions): boolean {
  return stdin === 'close' || promptArgs !== undefined
}
