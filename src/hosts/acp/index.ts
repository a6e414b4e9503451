import { resolve } from 'node:path'
import type { MockLlmOptions } from '../../../mock-llm/index.ts'
import { placeInHome } from '../../base/in-home.ts'
import { aFunction, arrayOf, aString, checkOptions, type Rule } from '../../base/options.ts'
import { isRecord } from '../../base/values.ts'
import type { AgentContext, McpHost } from '../../core/host.ts'
import { isInside, writeFiles } from '../../sandbox/files.ts'
import {
  type AgentInfo,
  forAgent,
  invocationOf,
  orFunction,
  PROGRAM_RULES,
  type ProgramOptions,
} from '../kit/any-program.ts'
import { defineMcpHost, MCP_RULES, type McpOptions, type WithMcp } from '../kit/mcp/index.ts'
import { type AcpApi, boot, UNSUPPORTED } from './launch.ts'
import { acpWorker, whyNoWorker } from './worker.ts'

export type { McpServer } from '../kit/mcp/index.ts'
export type { AcpApi }

type TextFiles = Readonly<Record<string, string>>

export interface AcpOptions extends ProgramOptions, McpOptions, Pick<MockLlmOptions, 'sideRequest' | 'ignoreText'> {
  /** The host's name in messages and traces. Default `'acp'`. */
  name?: string
  /** Config files, by their path from the scratch home. They are written before each launch that is not booted ahead of time. */
  homeFiles?: TextFiles | ((agent: AgentInfo) => TextFiles)
  /** The id of one of the agent's `authMethods`, for an agent that wants `authenticate` before a session. */
  authMethod?: string
  /** How this agent names a tool of an MCP server. ACP leaves that open. */
  mcpTool?(server: string, tool: string): string
  /** Each `host:port` that the agent tries by itself and does without. It is refused, but fails no test. */
  harmlessAddresses?: readonly (string | RegExp)[]
}

const NO_REPORT = 'ACP has no plugins or hooks, and no message for their errors'

const TEXT_FILES: Rule = [
  'an object of texts by path',
  (value) => isRecord(value) && Object.values(value).every((text) => typeof text === 'string'),
]

const RULES: Record<keyof AcpOptions, Rule> = {
  ...PROGRAM_RULES,
  ...MCP_RULES,
  name: aString,
  homeFiles: orFunction(TEXT_FILES),
  authMethod: aString,
  mcpTool: aFunction,
  harmlessAddresses: arrayOf('strings or RegExps', (item) => aString[1](item) || item instanceof RegExp),
  sideRequest: aFunction,
  ignoreText: ['a RegExp with the g flag', (value) => value instanceof RegExp && value.global],
}

/**
 * Any agent that speaks the Agent Client Protocol on its stdio. It finds its mock in the usual variables, such as
 * OPENAI_BASE_URL.
 *
 * @example
 * const host = acp({ command: './my-agent.js', args: ['--acp'], env: ({ llmUrl }) => ({ MODEL_URL: llmUrl }) })
 */
export function acp(options: AcpOptions): McpHost<AcpApi> {
  checkOptions('acp()', options, RULES)
  const { name = 'acp', mcpServers, mcpTool, authMethod, harmlessAddresses, sideRequest, ignoreText } = options
  if (options.command === undefined) throw new TypeError("acp() needs a program: acp({ command: './my-agent.js' })")
  const preboot = async (context: WithMcp) =>
    boot(context, {
      ...invocationOf(context, options),
      authMethod,
      prepareAgain: () => writeHomeFiles(context, options),
    })
  const host = defineMcpHost<AcpApi>(
    {
      name,
      options,
      neverErrors: { plugin: NO_REPORT, hook: NO_REPORT },
      neverLogs: ['hook'],
      unsupported: {
        ...UNSUPPORTED,
        ...(!mcpTool && {
          callTool: 'it can only call the tools of `mcpServers`, and needs `mcpTool` to know their names',
        }),
        loaded: 'ACP has no list of skills, subagents or hooks',
        invoke: "ACP does not say whether a command has run, so use prompt('/name')",
        compact: "ACP has no request for it, so send the agent's own command with prompt()",
        sessionLog: 'ACP has no common form of log, so use agent.events',
        ...whyNoWorker(options),
      },
      harmlessAddresses,
      llm: { sideRequest, ignoreText },
      mcpServers,
      mcpTool: mcpTool ?? ((server, tool) => `mcp__${server}__${tool}`),
      async launch(context) {
        await writeHomeFiles(context, options)
        return (await preboot(context))(context.session)
      },
      preboot,
      reuse: { options },
      worker: acpWorker(options, (context) => writeHomeFiles(context, options)),
    },
    'acp()',
  )
  // With a guessed name, an assertion that the tool was never called could not fail.
  return mcpTool ? host : Object.assign(host, { mcpTool: refuseToGuess })
}

function refuseToGuess(): never {
  throw new TypeError(
    "ACP does not say how an agent names MCP tools. Tell acp(), as in { mcpTool: (server, tool) => server + '_' + tool }.",
  )
}

async function writeHomeFiles(context: AgentContext, { homeFiles = {} }: AcpOptions): Promise<void> {
  const { home } = context
  const files = placeInHome(forAgent(context, homeFiles), home)
  checkOptions('acp()', { homeFiles: files }, { homeFiles: TEXT_FILES })
  const outside = Object.keys(files).find((path) => !isInside(home, resolve(home, path)))
  if (outside !== undefined)
    throw new TypeError(`acp(): '${outside}' in 'homeFiles' would lie outside the scratch home.`)
  await writeFiles(home, files)
}
