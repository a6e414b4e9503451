import { existsSync } from 'node:fs'
import { mkdtemp } from 'node:fs/promises'
import { delimiter, dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isUrl, pathText } from '../../base/url.ts'
import { troupeInternals } from '../../core/internals.ts'
import { NO_EXTRA_REQUESTS } from '../../hosts/kit/packages/env.ts'
import { userHome } from '../../process/user-home.ts'
import type { Env } from '../../sandbox/env.ts'
import { lastLines, runInHome } from '../../sandbox/run.ts'

export interface PackagingJob {
  /** The plugin's folder. */
  source: string
  /** A new folder in the scratch home. */
  target: string
  /** Aborts when the troupe is closed. */
  signal?: AbortSignal
  /** Resolves with the command's stdout. */
  run(cwd: string, command: string, ...args: string[]): Promise<string>
}

/** Runs a step that a plugin's author would, such as packing. Its commands get the scratch home and the test's PATH. */
export function runPackagingJob<T>(
  name: string,
  troupe: { home: string },
  folder: string | URL,
  work: (job: PackagingJob) => Promise<T>,
): Promise<T> {
  const sandbox = troupeInternals(troupe)?.sandbox
  const done = prepareJob(name, troupe, folder, sandbox?.signal).then(work)
  return sandbox?.track(done) ?? done
}

async function prepareJob(
  name: string,
  troupe: { home: string },
  folder: string | URL,
  signal?: AbortSignal,
): Promise<PackagingJob> {
  signal?.throwIfAborted()
  const home = troupe?.home
  if (typeof home !== 'string' || !(typeof folder === 'string' || isUrl(folder))) {
    throw new TypeError(`${name}() takes the troupe and the plugin's folder: ${name}(troupe, './plugin').`)
  }
  const path = pathText(folder)
  const source = resolve(path.startsWith('file:') ? fileURLToPath(path) : path)
  if (!existsSync(join(source, 'package.json'))) {
    throw new Error(
      `${name}(): there is no package.json in ${source}. A relative path starts in the working directory.`,
    )
  }
  const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter)
  const env = { ...NO_EXTRA_REQUESTS, ...packageManagerEnv(), PATH }
  return {
    source,
    signal,
    target: await mkdtemp(join(home, `${name}-`)),
    async run(cwd, command, ...args) {
      signal?.throwIfAborted()
      const { failed, stdout, output } = await runInHome(command, args, { home, name, cwd, env })
      signal?.throwIfAborted()
      if (failed) throw new Error(`${name}(): \`${command} ${args.join(' ')}\` failed in ${cwd}:\n${lastLines(output)}`)
      return stdout
    },
  }
}

/** A build script may call a package manager, which must neither download nor change the author's folder. */
function packageManagerEnv(): Env {
  const { COREPACK_HOME, XDG_CACHE_HOME, LOCALAPPDATA } = process.env
  const home = userHome()
  const cache = XDG_CACHE_HOME ?? LOCALAPPDATA ?? (home && join(home, '.cache'))
  return {
    npm_config_offline: 'true',
    pnpm_config_offline: 'true',
    // `pnpm run` would first install what is out of date, from a store that goes with the scratch home.
    pnpm_config_verify_deps_before_run: 'false',
    pnpm_config_pm_on_fail: 'ignore',
    // A `pnpm` on PATH may be corepack's stub, which runs the real one from this cache.
    COREPACK_HOME: COREPACK_HOME ?? (cache && join(cache, 'node/corepack')),
    COREPACK_ENABLE_NETWORK: '0',
    COREPACK_ENABLE_AUTO_PIN: '0',
  }
}
