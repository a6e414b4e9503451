import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { writeAtomically } from '../../base/files.ts'
import { locate } from '../install/program.ts'
import { ensureMarketplace, installFolders } from '../kit/install-folders.ts'
import type { InstallContext } from '../kit/packages/installer.ts'
import { type ClaudeCodeOptions, modelEnv } from './command.ts'
import { claudeCodeLayout as layout } from './layout.ts'
import { claudeCodeProgram } from './program.ts'

export function installPlugins(context: InstallContext, options: ClaudeCodeOptions): Promise<ClaudeCodeOptions> {
  return installFolders(context, options, {
    layout,
    installed: 'installed/*',
    async install(install) {
      const env = { ...modelEnv(context), CLAUDE_CONFIG_DIR: install.dir }
      const plugin = (...args: string[]) =>
        install.run([locate(claudeCodeProgram, options).path, 'plugin', ...args], env)
      const { source, plugins } = await ensureMarketplace(install, layout)
      await plugin('marketplace', 'add', source)
      for (const { id } of plugins) await plugin('install', id)
      const listed: { id: string; installPath?: string }[] = JSON.parse(await plugin('list', '--json'))
      for (const [index, { id, installPath }] of listed.entries()) {
        const entry = plugins.find((each) => each.id === id)
        // It makes no copy of a plugin in a local marketplace, and lists its own plugins too.
        const folder = installPath ?? entry?.path
        if (folder === undefined) continue
        const copy = join(install.dir, 'installed', String(index))
        cpSync(folder, copy, { recursive: true, dereference: true })
        // The marketplace's entry stands in for a manifest that is missing.
        const manifest = join(copy, layout.manifests[0] as string)
        const fields = entry?.fields ?? { name: id.split('@')[0] }
        if (!existsSync(manifest)) writeAtomically(manifest, JSON.stringify({ ...fields, source: undefined }))
      }
    },
  })
}
