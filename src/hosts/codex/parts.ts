import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import type { AgentContext, Connection } from '../../core/host.ts'
import { findPlugins } from '../kit/extensions.ts'
import type { Fault } from '../kit/parts/declared.ts'
import type { Listed, PartsAdapter } from '../kit/parts/index.ts'
import { findSkills } from '../kit/parts/skills.ts'
import type { CodexOptions } from './config.ts'
import type { CodexApi } from './launch.ts'
import { codexLayout } from './layout.ts'

interface Skill {
  name: string
  description: string
  path: string
  scope: string
  pluginId?: string | null
}

interface Hook {
  eventName: string
  matcher?: string | null
  command?: string | null
  sourcePath: string
  pluginId?: string | null
}

type PerFolder<Entry> = { data: [Entry] }

export function codexParts(
  context: AgentContext,
  options: CodexOptions,
  connection: Connection<CodexApi>,
): PartsAdapter {
  const { request } = connection.api as CodexApi
  const plugins = findPlugins(context, options.plugins, codexLayout)
  const folders = [...plugins, ...findSkills(context, options)]
  const where = { cwds: [context.cwd] }
  const pluginOf = (id?: string | null): string | undefined => id?.replace(/@[^@]*$/, '')
  let faults: Fault[] = []

  /** The user's own file, for one in Codex's copy of a plugin or behind a link. */
  function original(file: string): string {
    const [, name, rest = ''] = /[\\/]plugins[\\/]cache[\\/]troupe[\\/]([^\\/]+)[\\/][^\\/]+(.*)/.exec(file) ?? []
    const plugin = plugins.find((each) => each.name === name)
    return plugin ? join(plugin.path, rest) : existsSync(file) ? realpathSync(file) : file
  }

  async function skills(): Promise<Listed[]> {
    const listing = await request('skills/list', { ...where, forceReload: true })
    const [found] = (listing as PerFolder<{ skills: Skill[]; errors: { path: string; message: string }[] }>).data
    faults = found.errors.map(({ path, message }) => ({ file: original(path), text: `Codex says: ${message}` }))
    return found.skills.map(({ name: id, description, path, scope, pluginId }) => {
      const plugin = pluginOf(pluginId)
      const name = plugin && id.startsWith(`${plugin}:`) ? id.slice(plugin.length + 1) : id
      return { kind: 'skills', id, name, plugin, description, file: original(path), isBuiltIn: scope === 'system' }
    })
  }

  async function hooks(): Promise<Listed[]> {
    const [found] = ((await request('hooks/list', where)) as PerFolder<{ hooks: Hook[] }>).data
    return found.hooks.map(({ eventName, matcher, command, sourcePath, pluginId }) => ({
      kind: 'hooks',
      name: eventName.replace(/^./, (first) => first.toUpperCase()),
      plugin: pluginOf(pluginId),
      file: original(sourcePath),
      matcher: matcher ?? undefined,
      command: command ?? undefined,
    }))
  }

  async function servers(): Promise<Listed[]> {
    const listing = await request('mcpServerStatus/list', { threadId: connection.session, detail: 'toolsAndAuthOnly' })
    return (listing as { data: { name: string }[] }).data.map(({ name }) => ({ kind: 'mcpServers', name }))
  }

  return {
    folders,
    layout: codexLayout,
    list: async () => (await Promise.all([skills(), hooks(), servers()])).flat(),
    complaints: () => faults,
    async run({ id }, args) {
      // Codex would take only the start of such a name, and send the text to the model as it is.
      if (!/^[\w:-]+$/.test(id)) throw new Error(`A user cannot type the name of the skill '${id}' after a $.`)
      await connection.prompt?.(`$${id} ${args}`.trimEnd())
    },
  }
}
