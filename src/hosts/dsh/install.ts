import { delimiter, dirname, join } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import type { LaunchContext } from '../../core/host.ts'
import { buildEnv } from '../../sandbox/env.ts'
import { runInHome } from '../../sandbox/run.ts'
import { installerEnv } from '../kit/packages/env.ts'
import { installFailure, installOnce } from '../kit/packages/installer.ts'
import type { PackageSource } from '../kit/packages/source.ts'
import type { HostOptions } from '../kit/plugins.ts'
import { dshHome } from './log.ts'
import { locatePnpm } from './program.ts'

export interface Installed {
  modules: string
  dependencies: Record<string, string>
  /** The packages that dsh recognised as bundles. */
  bundles: string[]
}

const REFUSED = /ERR_PNPM_(GIT_DEP_PREPARE_NOT_ALLOWED|IGNORED_BUILDS)/
// dsh adds this to every failure of a git URL, whatever the cause.
const PREPARE_HINT = /^dsh: git-hosted plugins build on install.*/m

/** Runs `dsh plugin add` on a profile that is never booted, and that each launch of the agent borrows from. */
export async function installPackages(
  context: LaunchContext,
  bin: string,
  sources: readonly PackageSource[],
  options: HostOptions,
): Promise<Installed> {
  const profile = `troupe-${context.name}-installed`
  const dir = join(dshHome(context.home), 'profiles', profile)

  async function add(source: PackageSource): Promise<void> {
    const env = installerEnv(source, context.proxyUrl, options.env)
    const PATH = [dirname(locatePnpm(options.release)), buildEnv(context.home, context.name, env).PATH].join(delimiter)
    const spec = source.kind === 'link' ? `link:${source.location}` : source.location
    // An `allowBuilds` list would need the key of each package, which is not known before it has been fetched.
    const builds = source.allowBuild ? { pnpm_config_dangerously_allow_all_builds: 'true' } : {}
    const { failed, output } = await runInHome(process.execPath, [bin, 'plugin', '--profile', profile, 'add', spec], {
      ...context,
      online: source.online,
      env: { ...env, ...builds, PATH, DSH_HOME: dshHome(context.home) },
    })
    if (!failed) return
    const [code] = REFUSED.exec(output) ?? []
    throw code && !source.allowBuild
      ? refusal(source, code)
      : installFailure('dsh plugin add', source, output.replace(PREPARE_HINT, ''))
  }

  await installOnce(dir, async () => {
    for (const source of sources) await add(source)
  })
  const { dependencies, dsh } = readManifest(dir)
  const bundles = dsh.profile.bundles.filter((name: string) => name in dependencies)
  return { modules: join(dir, 'node_modules'), dependencies, bundles }
}

function refusal({ location }: PackageSource, code: string): Error {
  const what = code.includes('PREPARE') ? 'the `prepare` script' : 'an install script'
  return new Error(
    `pnpm refused to run ${what} of ${location} (${code}), as it will for the plugin's users.\n` +
      'To allow it, write the entry as { path, allowBuild: true }.',
  )
}
