import { dshProgram } from '../hosts/dsh/program.ts'
import type { Host } from '../hosts/host.ts'
import type { Program } from '../hosts/program.ts'

export interface KnownHost {
  program: Program
  /** The host with no plugins. */
  create(): Promise<Host>
}

const HOSTS: readonly KnownHost[] = [
  { program: dshProgram, create: async () => (await import('../hosts/dsh/index.ts')).dsh() },
]

export const HOST_NAMES: readonly string[] = HOSTS.map(({ program }) => program.name)

export function findHosts(names: readonly string[]): KnownHost[] {
  return names.map((name) => {
    const host = HOSTS.find(({ program }) => program.name === name)
    if (!host) throw new Error(`There is no host '${name}'. The hosts are: ${HOST_NAMES.join(', ')}.`)
    return host
  })
}
