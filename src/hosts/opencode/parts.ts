import { join } from 'node:path'
import type { Connection } from '../../core/host.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { merge } from '../kit/merge.ts'
import type { InstallContext } from '../kit/packages/installer.ts'
import type { Listed, PartsAdapter } from '../kit/parts/index.ts'
import { findSkills, linkSkills } from '../kit/parts/skills.ts'
import type { OpencodeApi } from './api.ts'
import type { OpencodeOptions } from './launch.ts'
import type { Json } from './native.ts'

// opencode marks only some of what it has built in.
const OWN_AGENTS = ['general', 'explore']

export function withSkills(context: InstallContext, options: OpencodeOptions): OpencodeOptions {
  if (!options.skills?.length) return options
  const dir = join(context.dir, 'skills')
  linkSkills(findSkills(context, options), dir)
  const skills = options.version === 1 ? { paths: [dir] } : [dir]
  return { ...options, config: merge({ skills }, options.config ?? {}) as OpencodeOptions['config'] }
}

export function opencodeParts(
  context: WithMcp,
  options: OpencodeOptions,
  connection: Connection<OpencodeApi>,
): PartsAdapter {
  const api = connection.api as OpencodeApi
  const isV1 = options.version === 1
  const get = async (path: string): Promise<Json> =>
    isV1 ? api.request('GET', path) : ((await api.request('GET', `/api${path}`)) as Json).data
  return {
    folders: findSkills(context, options),
    async list() {
      const [skills, commands, agents, servers] = await Promise.all(['/skill', '/command', '/agent', '/mcp'].map(get))
      const named = (kind: Listed['kind'], { id, name, description }: Json): Listed => ({
        kind,
        id,
        name: name ?? id,
        description: description ?? undefined,
      })
      return [
        ...skills.map((skill: Json) => {
          const file: string = skill.location ?? skill.path ?? ''
          return { ...named('skills', skill), file, isBuiltIn: /^\W?built-?in/.test(file) }
        }),
        ...commands
          .filter(({ source }: Json) => source !== 'skill')
          .map((command: Json) => ({ ...named('commands', command), isBuiltIn: isOwnCommand(command) })),
        ...agents
          .filter(({ mode }: Json) => mode !== 'primary')
          .map((agent: Json) => ({
            ...named('subagents', agent),
            isBuiltIn: OWN_AGENTS.includes(agent.id ?? agent.name),
          })),
        ...(isV1 ? Object.keys(servers) : servers.map(({ name }: Json) => name)).map((name: string) => ({
          kind: 'mcpServers',
          name,
        })),
      ]
    },
    async run({ kind, id }, text) {
      // v1 makes a command of each skill, and v2 attaches one to a prompt.
      if (isV1 || kind === 'commands') await api.command(id, text)
      else await api.request('POST', `/api/session/${connection.session}/prompt`, { text, skills: [{ id }] })
    },
  }
}

/** Goes by the description, since a user's command replaces the one of opencode's that has its name. */
function isOwnCommand({ description }: Json): boolean {
  return /^(guided AGENTS\.md setup|review changes \[commit|keep working until an objective)/.test(description ?? '')
}
