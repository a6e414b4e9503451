import { MCP_PREFIX, overMcp, overPlugin } from '../evals/harness.ts'
import { claudeCodeProgram } from '../hosts/claude-code/program.ts'
import { codexProgram } from '../hosts/codex/program.ts'
import { dshProgram } from '../hosts/dsh/program.ts'
import type { Host } from '../hosts/host.ts'
import { opencodeV1Program, opencodeV2Program } from '../hosts/opencode/program.ts'
import { piProgram } from '../hosts/pi/program.ts'
import type { Program } from '../hosts/program.ts'

export interface KnownHost {
  program: Program
  /** The host with no plugins or, for an eval, with the tools that are served at that address. */
  create(toolsUrl?: string): Promise<Host>
  /** What it puts before the name of each of those tools. */
  toolPrefix?: string
}

// Its own question tool would wait for a person who is not there.
const NO_QUESTIONS = {
  1: { permission: { question: 'deny' } },
  2: { permissions: [{ action: 'question', resource: '*', effect: 'deny' }] },
}

const opencode = (version: 1 | 2) => async (url?: string) =>
  (await import('../hosts/opencode/index.ts')).opencode({
    version,
    config: NO_QUESTIONS[version],
    ...overPlugin('opencode', url),
  })

const HOSTS: readonly KnownHost[] = [
  { program: dshProgram, create: async (url) => (await import('../hosts/dsh/index.ts')).dsh(overPlugin('dsh', url)) },
  { program: opencodeV1Program, create: opencode(1) },
  { program: opencodeV2Program, create: opencode(2) },
  { program: piProgram, create: async (url) => (await import('../hosts/pi/index.ts')).pi(overPlugin('pi', url)) },
  {
    program: codexProgram,
    create: async (url) => (await import('../hosts/codex/index.ts')).codex(overMcp(url)),
    toolPrefix: MCP_PREFIX,
  },
  {
    program: claudeCodeProgram,
    create: async (url) => (await import('../hosts/claude-code/index.ts')).claudeCode(overMcp(url)),
    toolPrefix: MCP_PREFIX,
  },
]

export const HOST_NAMES: readonly string[] = HOSTS.map(({ program }) => program.name)

/** A name without a version stands for every version. */
export function findHosts(names: readonly string[]): KnownHost[] {
  const found = names.flatMap((name) => {
    const hosts = HOSTS.filter(({ program }) => program.name === name || program.name.startsWith(`${name}-v`))
    if (hosts.length === 0) throw new Error(`There is no host '${name}'. The hosts are: ${HOST_NAMES.join(', ')}.`)
    return hosts
  })
  return [...new Set(found)]
}
