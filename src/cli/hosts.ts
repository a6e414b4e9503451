import { claudeCodeProgram } from '../hosts/claude-code/program.ts'
import { codexProgram } from '../hosts/codex/program.ts'
import { dshProgram } from '../hosts/dsh/program.ts'
import type { Host } from '../hosts/host.ts'
import { opencodeV1Program, opencodeV2Program } from '../hosts/opencode/program.ts'
import { piProgram } from '../hosts/pi/program.ts'
import type { Program } from '../hosts/program.ts'

export interface KnownHost {
  program: Program
  /** The host with no plugins. */
  create(): Promise<Host>
}

const HOSTS: readonly KnownHost[] = [
  { program: dshProgram, create: async () => (await import('../hosts/dsh/index.ts')).dsh() },
  {
    program: opencodeV1Program,
    create: async () => (await import('../hosts/opencode/index.ts')).opencode({ version: 1 }),
  },
  {
    program: opencodeV2Program,
    create: async () => (await import('../hosts/opencode/index.ts')).opencode({ version: 2 }),
  },
  { program: piProgram, create: async () => (await import('../hosts/pi/index.ts')).pi() },
  { program: codexProgram, create: async () => (await import('../hosts/codex/index.ts')).codex() },
  { program: claudeCodeProgram, create: async () => (await import('../hosts/claude-code/index.ts')).claudeCode() },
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
