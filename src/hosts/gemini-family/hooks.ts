import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import { pluginSources } from '../kit/hooks/declarations.ts'
import type { HookSupport } from '../kit/hooks/index.ts'
import { tapNode } from '../kit/hooks/tap-node.ts'
import { configDirOf } from './home.ts'
import type { FamilyMember, FamilyOptions } from './member.ts'

export function familyHooks(member: FamilyMember): HookSupport<FamilyOptions> {
  const { name } = member.program
  return {
    rules: member.hookRules,
    enter: (way) => tapNode(way),
    sources({ context, options: { hooks, settings } }) {
      const configDir = configDirOf('launchDir' in context ? { ...context, dir: context.launchDir } : context, member)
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
