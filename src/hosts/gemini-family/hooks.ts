import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import { pluginSources } from '../kit/hooks/declarations.ts'
import type { HookLaunch, HookSupport } from '../kit/hooks/index.ts'
import { tapNode } from '../kit/hooks/tap-node.ts'
import { configDirOf } from './home.ts'
import { serverPrefix } from './mcp.ts'
import type { FamilyMember, FamilyOptions } from './member.ts'

export function familyHooks(member: FamilyMember): HookSupport<FamilyOptions> {
  const { name } = member.program
  const configDirIn = (context: HookLaunch<unknown>['context']): string =>
    configDirOf('launchDir' in context ? { ...context, dir: context.launchDir } : context, member)
  return {
    rules: member.hookRules,
    enter(way, { context }) {
      const configDir = configDirIn(context)
      const extensions = (): string[] => extensionsIn(join(configDir, 'extensions'), name)
      return tapNode({ ...way, serverPrefix: serverPrefix(context, name, configDir, extensions) })
    },
    sources({ context, options: { hooks, settings } }) {
      const configDir = configDirIn(context)
      // Our settings have a copy of those in the home, so the original comes first.
      const folders = [join(context.cwd, `.${name}`), join(context.home, `.${name}`), configDir]
      return [
        { file: 'the option `hooks`', hooks: hooks ?? {} },
        { file: 'the option `settings`', hooks: settings?.hooks ?? {} },
        ...folders.map((folder) => ({ file: join(folder, 'settings.json') })),
        ...extensionsIn(join(configDir, 'extensions'), name).flatMap((folder) =>
          pluginSources(folder, [`${name}-extension.json`]),
        ),
      ]
    },
  }
}

function extensionsIn(dir: string, host: string): string[] {
  return (existsSync(dir) ? readdirSync(dir) : []).map((entry) => {
    const { type, source } = readManifest(join(dir, entry), `.${host}-extension-install.json`)
    return type === 'link' ? source : join(dir, entry)
  })
}
