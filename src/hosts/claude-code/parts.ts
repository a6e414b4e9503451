import { join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import { type Declared, readPlugin } from '../kit/parts/declared.ts'
import type { Listed } from '../kit/parts/index.ts'
import { claudeCodeLayout } from './layout.ts'
import { configDir } from './log.ts'

interface Entry {
  name: string
  description?: string
  aliases?: string[]
  builtin?: boolean
}

/** The answer to `initialize`, and with the plugins that to `reload_plugins`. */
export interface Inventory {
  commands: Entry[]
  agents: Entry[]
  plugins?: { name: string; path: string }[]
}

interface Hook {
  event: string
  matcher?: string
  pluginName?: string
  commandText?: string
}

type Request = (subtype: string) => Promise<unknown>

/** Resolves with the function that lists what Claude Code has loaded. `folders` are those under test. */
export async function listParts(
  context: AgentContext,
  request: Request,
  { commands, agents, plugins = [] }: Inventory,
  folders: readonly Declared[],
): Promise<() => Promise<Listed[]>> {
  const others = plugins.filter(({ path }) => path !== 'builtin' && !folders.some((each) => each.path === path))
  const ownFolders = [configDir(context), join(context.cwd, '.claude')]
  // Claude Code lists skills and commands as one kind, and its own subagents among the others. The files tell which is which.
  const declared = [
    ...[...folders, ...others.map(({ path }) => readPlugin(path, claudeCodeLayout))].flatMap(({ parts }) => parts),
    ...ownFolders
      .flatMap((dir) => readPlugin(dir, claudeCodeLayout).parts)
      .map((part) => ({ ...part, plugin: undefined })),
  ]
  const idOf = (plugin: string | undefined, name: string): string => (plugin ? `${plugin}:${name}` : name)
  const byId = (isAgent: boolean) =>
    new Map(
      declared
        .filter(({ kind }) => (isAgent ? kind === 'subagents' : kind === 'skills' || kind === 'commands'))
        .flatMap((part) => {
          const { plugin, name, pathName } = part
          const nested = isAgent ? pathName.replace(/[^:]*$/, () => name) : name
          return [pathName, nested, name].map((each) => [idOf(plugin, each), part] as const)
        }),
    )
  const [invocable, subagents] = [byId(false), byId(true)]

  // A skill that only the model may use is no command. This is asked now, since a reload may change a running session.
  const hasHidden = declared.some(({ fields }) => String(fields['user-invocable']) === 'false')
  const { skills = [] } = (hasHidden ? await request('reload_skills') : {}) as { skills?: Entry[] }
  const entries = new Map([...skills, ...commands].map((entry) => [entry.name, entry]))
  const fixed = [
    ...[...entries.values()].map(({ name: id, aliases = [], description, builtin }): Listed => {
      const part = builtin ? undefined : [id, ...aliases].map((name) => invocable.get(name)).find(Boolean)
      const { kind = 'skills', name = id, plugin, file } = part ?? {}
      return { kind, id, name, plugin, file, description, isBuiltIn: builtin }
    }),
    ...agents.map(({ name: id, description }): Listed => {
      const { name = id.replace(/^[^:]*:/, ''), plugin, file } = subagents.get(id) ?? {}
      return { kind: 'subagents', id, name, plugin, file, description, isBuiltIn: !file && !id.includes(':') }
    }),
  ]
  return async () => [...fixed, ...(await listHooks(request, declared)), ...(await listServers(request))]
}

async function listHooks(request: Request, declared: readonly Listed[]): Promise<Listed[]> {
  // An older release has no such request.
  const listing = (await request('get_hooks_listing').catch(() => undefined)) as { hooks: Hook[] } | undefined
  if (!listing)
    return declared.filter(({ kind }) => kind === 'hooks').map(({ kind, name, plugin }) => ({ kind, name, plugin }))
  return listing.hooks.map(({ event, matcher, pluginName, commandText }) => {
    const plugin = pluginName?.replace(/@[^@]*$/, '')
    return { kind: 'hooks', name: event, plugin, matcher: matcher || undefined, command: commandText }
  })
}

async function listServers(request: Request): Promise<Listed[]> {
  const { mcpServers } = (await request('mcp_status')) as { mcpServers: { name: string }[] }
  return mcpServers.map(({ name: id }) => {
    const [, plugin, name = id] = /^plugin:([^:]+):(.+)$/.exec(id) ?? []
    return { kind: 'mcpServers', id, name, plugin }
  })
}
