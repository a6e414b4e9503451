import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { writeFiles } from '../../sandbox/files.ts'
import { findPlugins, type PluginFolder } from '../kit/extensions.ts'
import { merge } from '../kit/merge.ts'
import { refuseMove } from '../kit/user-env.ts'
import type { FamilyMember, FamilyOptions } from './member.ts'

// Both bundle Google's auth library, which may look for a cloud's metadata server without going through the proxy.
const NO_METADATA_SERVER = { METADATA_SERVER_DETECTION: 'none' }

export interface Home {
  configDir: string
  extensions: PluginFolder[]
  env: Env
}

export function configDirOf({ dir }: AgentContext, { program, configFolder }: FamilyMember): string {
  return join(dir, program.name, configFolder)
}

/** What a launch needs to know of its home. */
export function describeHome(
  context: AgentContext & { env?: Env },
  member: FamilyMember,
  options: FamilyOptions,
): Home {
  const { homeVariable, program } = member
  const [home, configDir] = [join(context.dir, program.name), configDirOf(context, member)]
  refuseMove(context, homeVariable, home, 'The settings that turn telemetry off are in it. Use the option `settings`.')
  // The machine's settings would win over ours. A worker's caller may name files of its own.
  const system = member.systemVariables.map((name) => [name, context.env?.[name] ?? join(configDir, 'no-system.json')])
  const env = {
    ...Object.fromEntries(system),
    ...NO_METADATA_SERVER,
    GCE_METADATA_HOST: new URL(context.proxyUrl).host,
    ...member.env(context.llmUrl, configDir),
    [homeVariable]: home,
  }
  return {
    configDir,
    extensions: findPlugins(context, options.plugins, { manifests: [`${program.name}-extension.json`] }),
    env,
  }
}

/** Writes the settings and links the extensions. `under` has settings that ours win over. */
export async function prepareHome(
  context: AgentContext,
  member: FamilyMember,
  options: FamilyOptions,
  under: object = {},
): Promise<Home> {
  const home = describeHome(context, member, options)
  const realModel = context.model ? { model: { name: context.model.id } } : {}
  const settings = [member.settings, { hooks: options.hooks ?? {} }, options.settings ?? {}, realModel].reduce(
    merge,
    under,
  )
  // This is the file that `extensions link` writes.
  const links = home.extensions.map(({ path }, index) => [
    join('extensions', `linked-${index}`, `.${member.program.name}-extension-install.json`),
    JSON.stringify({ type: 'link', source: path }),
  ])
  await writeFiles(home.configDir, { 'settings.json': JSON.stringify(settings), ...Object.fromEntries(links) })
  // The search for a .env file would otherwise go on in the folders above the home.
  await appendFile(join(context.home, '.env'), '')
  return home
}
