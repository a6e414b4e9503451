import { join } from 'node:path'
import type { Connection } from '../../core/host.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import type { InstallContext } from '../kit/packages/installer.ts'
import { type Listed, listServers, type PartsAdapter, slashCommand } from '../kit/parts/index.ts'
import { findSkills, linkSkills } from '../kit/parts/skills.ts'
import type { DshApi } from './api.ts'
import type { DshOptions } from './launch.ts'

const OWN_COMMANDS = ['compact', 'export', 'feedback', 'goal', 'permission', 'plan']

export function withSkills(context: InstallContext, options: DshOptions): DshOptions {
  if (!options.skills?.length) return options
  const dir = join(context.dir, 'skills')
  linkSkills(findSkills(context, options), dir)
  const config = { providerName: 'troupe', includeDefaultRoots: false, customSkillDirs: [dir], watch: false }
  const row = { id: 'troupe-skills', name: '@deepseek-ai/dsh-skill-filesystem', config }
  return { ...options, overlay: [{ insert: [row] }, ...(options.overlay ?? [])] }
}

export function dshParts(context: WithMcp, options: DshOptions, connection: Connection<DshApi>): PartsAdapter {
  const api = connection.api as DshApi
  let closed: string[] = []
  return {
    folders: findSkills(context, options),
    async list() {
      const [skills, commands] = await Promise.all([api.skills(), api.commands()])
      closed = skills.filter(({ invocation }) => invocation?.userInvocable === false).map(({ name }) => name)
      return [
        ...skills.map(
          ({ name, description, source }): Listed => ({
            kind: 'skills',
            name,
            description,
            isBuiltIn: source === 'bundled',
          }),
        ),
        ...commands.map(
          ({ name, description }): Listed => ({
            kind: 'commands',
            name,
            description,
            isBuiltIn: OWN_COMMANDS.includes(name),
          }),
        ),
        ...listServers(context),
      ]
    },
    keepsText: ({ kind, name }) => kind === 'skills' && options.profile !== 'minimal' && !closed.includes(name),
    async run({ kind, id }, args) {
      if (kind === 'commands') return void (await api.command(id, args))
      if (options.profile === 'minimal') throw new Error("The profile 'minimal' gives the model no skills. Use 'lean'.")
      if (closed.includes(id)) throw new Error(`Only the model may use the skill '${id}'.`)
      await connection.prompt?.(slashCommand(id, args))
    },
  }
}
