import { existsSync, readFileSync } from 'node:fs'
import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'
import { parse } from 'jsonc-parser'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { writeFiles } from '../../sandbox/files.ts'
import { findPlugins, type PluginFolder } from '../kit/extensions.ts'
import type { McpLink, WithMcp } from '../kit/mcp/index.ts'
import { merge } from '../kit/merge.ts'
import { mirrorFolder } from '../kit/mirror.ts'
import { refuseMove, userPath } from '../kit/user-env.ts'
import { relayUrls } from './mcp.ts'
import type { FamilyMember, FamilyOptions } from './member.ts'

// Both bundle Google's auth library, which may look for a cloud's metadata server without going through the proxy.
const NO_METADATA_SERVER = { METADATA_SERVER_DETECTION: 'none' }
/** What we write ourselves, and what a launch in the user's folder keeps there for itself. */
const NOT_SHARED = [
  'settings.json',
  'extensions',
  'extension-store',
  'tmp',
  'history',
  /^debug(\.log)?$/,
  'projects.json',
]

export interface Home {
  configDir: string
  extensions: PluginFolder[]
  env: Env
  /** The settings that lead to the relays of the extensions' servers. */
  relayedServers: object
}

export function configDirOf({ dir }: AgentContext, { program, configFolder }: FamilyMember): string {
  return join(dir, program.name, configFolder)
}

/** What a launch needs to know of its home. */
export function describeHome(
  context: WithMcp<AgentContext> & { env?: Env },
  member: FamilyMember,
  options: FamilyOptions,
): Home {
  const { homeVariable, program } = member
  const [home, configDir] = [join(context.dir, program.name), configDirOf(context, member)]
  refuseMove(context, homeVariable, home, 'The settings that turn telemetry off are in it. Use the option `settings`.')
  const extensions = findPlugins(context, options.plugins, member.layout)
  const { settings, env } = relayUrls(
    context,
    program.name,
    extensions.map(({ path }) => path),
  )
  return { configDir, extensions, relayedServers: settings, env: { ...homeEnv(context, member, home), ...env } }
}

/** The variables with which it runs in `home`. `env` has those of a worker's caller. */
export function homeEnv(context: AgentContext & { env?: Env }, member: FamilyMember, home: string): Env {
  const configDir = join(home, member.configFolder)
  // The machine's settings would win over ours. A worker's caller may name files of its own.
  const system = member.systemVariables.map((name) => [name, context.env?.[name] ?? join(configDir, 'no-system.json')])
  return {
    ...Object.fromEntries(system),
    ...NO_METADATA_SERVER,
    GCE_METADATA_HOST: new URL(context.proxyUrl).host,
    ...member.env(context.llmUrl, configDir),
    [member.homeVariable]: home,
  }
}

/** The config folder that it would use if we gave it none. */
export function usersConfigDir({ cwd, env = {}, home }: AgentContext & { env?: Env }, member: FamilyMember): string {
  const moved = userPath({ cwd, userEnv: env }, member.homeVariable)
  return moved ? join(moved, member.configFolder) : join(env.HOME ?? home, `.${member.program.name}`)
}

/** The `mcpServers` of `settings.json`. */
export function serverSettings(mcp: McpLink): object {
  return mcp.map((server) => ('url' in server && !server.type ? { httpUrl: server.url } : server))
}

export function readSettings(configDir: string): object {
  const file = join(configDir, 'settings.json')
  return (existsSync(file) && parse(readFileSync(file, 'utf8').trim())) || {}
}

/** Writes the settings, links the extensions, and adds what is installed in the user's own config folder. */
export async function prepareHome(
  context: WithMcp<AgentContext>,
  member: FamilyMember,
  options: FamilyOptions,
  more: object = {},
): Promise<Home> {
  const home = describeHome(context, member, options)
  const realModel = context.model ? { model: { name: context.model.id } } : {}
  const users = usersConfigDir(context, member)
  const layers = [more, member.settings, { hooks: options.hooks ?? {} }, options.settings ?? {}, realModel]
  const settings = [readSettings(users), ...layers].reduce(merge, home.relayedServers)
  // This is the file that `extensions link` writes.
  const links = home.extensions.map(({ path }, index) => [
    join('extensions', `linked-${index}`, `.${member.program.name}-extension-install.json`),
    JSON.stringify({ type: 'link', source: path }),
  ])
  await writeFiles(home.configDir, { 'settings.json': JSON.stringify(settings), ...Object.fromEntries(links) })
  mirrorFolder(users, home.configDir, [member.logFolder, ...NOT_SHARED])
  // An extension of the test's replaces one of the user's with the same name.
  const replaced = home.extensions.map(({ name }) => name)
  mirrorFolder(join(users, 'extensions'), join(home.configDir, 'extensions'), replaced)
  // The search for a .env file would otherwise go on in the folders above the home.
  await appendFile(join(context.home, '.env'), '')
  return home
}
