import { join } from 'node:path'
import type { Env } from '../../sandbox/env.ts'
import { isInside } from '../../sandbox/files.ts'
import { locate } from '../install/program.ts'
import { ensureMarketplace, installFolders } from '../kit/install-folders.ts'
import type { InstallContext } from '../kit/packages/installer.ts'
import { findSkills, linkSkills } from '../kit/parts/skills.ts'
import { configFolder } from '../kit/user-env.ts'
import type { CodexOptions } from './config.ts'
import { homeInUse } from './home.ts'
import { codexLayout as layout } from './layout.ts'
import { codexProgram } from './program.ts'

/** `env` has the variables of a worker's caller. */
export function install(context: InstallContext & { env?: Env }, options: CodexOptions): Promise<CodexOptions> {
  const home = context.env
    ? configFolder({ ...context, userEnv: context.env }, 'CODEX_HOME', '.codex')
    : homeInUse(context)
  if (options.skills?.length && !isInside(context.home, home))
    throw new Error(`Its CODEX_HOME, ${home}, is outside the scratch home, so \`skills\` cannot be installed there.`)
  linkSkills(findSkills(context, options), join(home, 'skills'))
  return installFolders(context, options, {
    layout,
    installed: 'plugins/cache/*/*/*',
    async install(install) {
      const plugin = (...args: string[]) =>
        install.run([locate(codexProgram, options).path, 'plugin', ...args], { CODEX_HOME: install.dir })
      const { source, plugins } = await ensureMarketplace(install, layout)
      await plugin('marketplace', 'add', source)
      for (const { id } of plugins) await plugin('add', id)
    },
  })
}
