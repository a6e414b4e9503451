import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Manifest } from '../base/manifest.ts'
import type { Host } from '../core/host.ts'
import type { Program } from './install/program.ts'
import type { Layout } from './kit/parts/layout.ts'

/** What the command line, evals and packaging checks need of a host. Each host's folder has one, in `entry.ts`. */
export interface KnownHost {
  program: Program
  /** The name by which people run it. A parent of workers that runs it never reaches a copy on the machine. */
  command: string
  /** A folder of settings for the whole machine, if no variable can point the host away from it. Confinement hides it. */
  machineSettings?: string
  /** The package that people give to `npx`, if that is not the program's own. */
  npxPackage?: string
  /** How a test makes the host, for the message about a worker that is missing. Absent if it cannot be one. */
  usage?: string
  /**
   * The host with no plugins or, for an eval, with the tools that are served at that address. It imports the adapter
   * on demand, so that the list of hosts is quick to load. `options` are those of the host's function.
   */
  create(toolsUrl?: string, options?: object): Promise<Host>
  /** The options without which some of these parts of a plugin would never run. */
  optionsFor?(parts: readonly { kind: string; name: string }[]): object | undefined
  /** For a host that runs some parts of a plugin only as a worker. */
  asWorker?: {
    isNeededFor(part: { kind: string; name: string }): boolean
    /** The arguments for a prompt. */
    args(prompt: string): string[]
    /** The options with which an agent is such a launch for each prompt. */
    agentOptions: object
  }
  /** The arguments with which a user adds the marketplace in `dir`, and installs one of its plugins. */
  marketplaceArgs?(dir: string, name: string): { add?: string[]; install(plugin: string): string[] }
  /** What the host puts before the name of each of those tools. */
  toolPrefix?: string
  /** Where it looks for the parts of a plugin. Absent if a plugin can only add them by code. */
  layout?: Layout
  /** If the project in `dir` is a plugin of this host: what goes into `plugins`, relative to `dir`. */
  findPlugin?(dir: string, manifest: Manifest): string | undefined
  /** The host's own fields of a package.json that name files: each field's paths, under its dotted name. */
  fileFields?(manifest: Record<string, unknown>): Record<string, unknown>
}

/** The `findPlugin` of a host whose plugins are folders with that manifest. */
export function projectWith(manifest: string): KnownHost['findPlugin'] {
  return (dir) => (existsSync(join(dir, manifest)) ? '.' : undefined)
}
