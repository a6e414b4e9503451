import { join } from 'node:path'
import type { OpenedSession } from '../acp/launch.ts'
import type { Boot, FamilyOptions, FamilyParts } from '../gemini-family/member.ts'
import { merge } from '../kit/merge.ts'
import { type Declared, readPlugin } from '../kit/parts/declared.ts'
import { type Listed, slashCommand } from '../kit/parts/index.ts'
import { linkSkills } from '../kit/parts/skills.ts'
import { qwenLayout } from './layout.ts'

interface Status {
  skills: { name: string; description: string; level: string; installedPath?: string; extensionName?: string }[]
  hooks: { eventName: string; matcher?: string; config: { command?: string } }[]
  servers: { name: string; extensionName?: string }[]
  extensions: { name: string; details?: { agents: string[] } }[]
  availableCommands: { name: string; description: string; _meta?: { source?: string; sourceLabel?: string } }[]
}

export function withSkills(options: FamilyOptions, skills: readonly Declared[], dir: string): FamilyOptions {
  linkSkills(skills, dir)
  const settings = merge({ skills: { directories: [dir] } }, options.settings ?? {}) as FamilyOptions['settings']
  return { ...options, settings }
}

export function qwenParts(opened: OpenedSession, { configDir, cwd, extensions }: Boot): FamilyParts {
  async function list(): Promise<Listed[]> {
    // After `/clear` the agent's session has a new id, but ACP goes on with the first.
    const { request, sessionId } = opened
    const topics = [
      'workspace/skills',
      'workspace/hooks',
      'workspace/mcp',
      'workspace/extensions',
      'session/supported_commands',
    ]
    const answers = (await Promise.all(
      topics.map((topic) => request(`qwen/status/${topic}`, { sessionId })),
    )) as Status[]
    const [{ skills }, { hooks }, { servers }, { extensions: loaded }, { availableCommands }] = answers as [
      Status,
      Status,
      Status,
      Status,
      Status,
    ]
    const ofSkills = new Set(skills.map(({ name }) => name))
    // It does not list the subagents outside extensions.
    const agents = [configDir, join(cwd, '.qwen')].flatMap((dir) => readPlugin(dir, qwenLayout).parts)
    return [
      ...skills.map(({ name: id, description, level, installedPath: file, extensionName: plugin }): Listed => {
        return {
          kind: 'skills',
          id,
          name: without(plugin, id),
          plugin,
          description,
          file,
          isBuiltIn: level === 'bundled',
        }
      }),
      ...availableCommands.flatMap(
        ({ name: id, description, _meta: { source = '', sourceLabel = '' } = {} }): Listed[] => {
          const [, plugin] = /^Extension: (.+)/.exec(sourceLabel) ?? []
          const isBuiltIn = /^(built-?in|bundled)/.test(source)
          return ofSkills.has(id)
            ? []
            : [{ kind: 'commands', id, name: without(plugin, id), plugin, description, isBuiltIn }]
        },
      ),
      ...loaded.flatMap(({ name: plugin, details }) =>
        (details?.agents ?? []).map((name): Listed => ({ kind: 'subagents', name, plugin })),
      ),
      ...agents.flatMap(({ kind, name, description, file }) =>
        kind === 'subagents' && description ? { kind, name, description, file } : [],
      ),
      ...hooks.map(
        ({ eventName: name, matcher, config }): Listed => ({ kind: 'hooks', name, matcher, command: config.command }),
      ),
      ...servers.map(({ name, extensionName: plugin }): Listed => ({ kind: 'mcpServers', name, plugin })),
    ]
  }
  return {
    plugins: extensions,
    list,
    keepsText: ({ kind }) => kind === 'skills',
    toPrompt: ({ id }, args) => slashCommand(id, args),
  }
}

/** Qwen Code puts the extension's name before a skill's, and before that of a command whose own is taken. */
function without(plugin: string | undefined, id: string): string {
  return plugin && [':', '.'].some((mark) => id.startsWith(plugin + mark)) ? id.slice(plugin.length + 1) : id
}
