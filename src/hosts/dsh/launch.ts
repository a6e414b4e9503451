import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { writeFiles } from '../../sandbox/files.ts'
import { listenForPlugin } from '../../scenario/listen.ts'
import { compileCacheDir } from '../compile-cache.ts'
import type { Connection, LaunchContext } from '../host.ts'
import { snapshotArgs } from '../node-snapshot.ts'
import { entryModule, type HostOptions, resolvePlugins } from '../plugins.ts'
import { locate } from '../program.ts'
import { dshHome, readLog } from './log.ts'
import { shareModuleLinks } from './module-links.ts'
import { buildOverlay, type OverlayRow } from './overlay.ts'
import type { AdapterMethods, PluginMethods } from './plugin.ts'
import type { Profile } from './profiles.ts'
import { dshProgram } from './program.ts'
import { createMapper } from './records.ts'

export interface DshOptions extends HostOptions {
  /** Which of dsh's own rows to load. Default `'lean'`: all built-in tools, without what a mocked run does not use. */
  profile?: Profile
  /** Rows for the patch overlay. They come after ours, so they win. */
  overlay?: readonly OverlayRow[]
}

const BUNDLES = ['@deepseek-ai/dsh-base', '@deepseek-ai/dsh-headless']

/** Starts dsh, and resolves with the function that opens its session. */
export async function boot(
  context: LaunchContext,
  options: DshOptions,
): Promise<(session?: string) => Promise<Connection>> {
  const { home, cwd } = context
  const bin = locate(dshProgram, options.bin).path
  const args = await writeProfile(context, options)
  shareModuleLinks(home, bin)
  const map = createMapper()

  const methods: AdapterMethods = {
    record(from, record) {
      const event = map(from, record)
      if (event) context.emit(event)
    },
  }
  const control = await listenForPlugin<PluginMethods>(methods)
  context.defer(control.close)
  await context.spawn(process.execPath, [...(await snapshotArgs()), bin, ...args], {
    env: {
      ...control.env,
      NODE_COMPILE_CACHE: compileCacheDir('node'),
      DSH_HOME: dshHome(home),
      DEEPSEEK_BASE_URL: context.llmUrl,
      DEEPSEEK_API_KEY: 'troupe-mock-key',
    },
  })
  const { plugin, runScenario } = await control.connected
  await plugin.loaded()

  return async (session = `session-${randomUUID()}`) => {
    const log = await readLog(home, session, map)
    await plugin.open({ session, cwd, resumeAfter: log?.lastSeq })
    const { prompt, callTool, idle, sync, interrupt, answerPermission } = plugin
    return { session, prompt, callTool, idle, sync, interrupt, answerPermission, runScenario }
  }
}

// A profile for each process: every boot rewrites its profile's cordis.yml, and a sibling that read it then would exit.
async function writeProfile(context: LaunchContext, options: DshOptions): Promise<string[]> {
  const plugins = resolvePlugins(context, options.plugins).map(({ path, config }) => ({
    file: entryModule(path),
    config,
  }))
  const name = `troupe-${context.name}-${context.phase}`
  const dir = join(dshHome(context.home), 'profiles', name)
  await writeFiles(dir, {
    'package.json': JSON.stringify({ name, private: true, dsh: { profile: { bundles: BUNDLES } } }),
    'overlay.json': JSON.stringify(buildOverlay(context.home, plugins, options), undefined, 2),
  })
  return ['--profile', name, '--patch', join(dir, 'overlay.json')]
}
