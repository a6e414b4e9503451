import { randomUUID } from 'node:crypto'
import { basename, join } from 'node:path'
import { writeFiles } from '../../sandbox/files.ts'
import { listenForPlugin } from '../../scenario/listen.ts'
import type { Connection, LaunchContext } from '../host.ts'
import { entryModule, type HostOptions, resolvePlugins } from '../plugins.ts'
import { locate } from '../program.ts'
import { dshHome, readLog } from './log.ts'
import { buildOverlay, type OverlayRow } from './overlay.ts'
import type { AdapterMethods, PluginMethods } from './plugin.ts'
import { dshProgram } from './program.ts'
import { createMapper } from './records.ts'

export interface DshOptions extends HostOptions {
  /** Rows for the patch overlay. They come after ours, so they win. */
  overlay?: readonly OverlayRow[]
}

const BUNDLES = ['@deepseek-ai/dsh-base', '@deepseek-ai/dsh-headless']

export async function launch(context: LaunchContext, options: DshOptions): Promise<Connection> {
  const { home, cwd } = context
  const bin = locate(dshProgram, options.bin).path
  const args = await writeProfile(context, options)
  const session = context.session ?? `session-${randomUUID()}`
  const map = createMapper()
  const log = await readLog(home, session, map)

  const methods: AdapterMethods = {
    record(from, record) {
      const event = map(from, record)
      if (event) context.emit(event)
    },
  }
  const control = await listenForPlugin<PluginMethods>(methods)
  context.defer(control.close)
  await context.spawn(process.execPath, [bin, ...args], {
    env: {
      ...control.env,
      DSH_HOME: dshHome(home),
      DEEPSEEK_BASE_URL: context.llmUrl,
      DEEPSEEK_API_KEY: 'troupe-mock-key',
    },
  })
  const { plugin, runScenario } = await control.connected
  await plugin.open({ session, cwd, resumeAfter: log?.lastSeq })

  const { prompt, callTool, idle, sync, interrupt } = plugin
  return { session, prompt, callTool, idle, sync, interrupt, runScenario }
}

// A profile for each agent: every boot rewrites its profile's cordis.yml, and a sibling that read it then would exit.
async function writeProfile(context: LaunchContext, options: DshOptions): Promise<string[]> {
  const plugins = resolvePlugins(context, options.plugins).map(({ path, config }) => ({
    file: entryModule(path),
    config,
  }))
  const name = `troupe-${basename(context.dir)}`
  const dir = join(dshHome(context.home), 'profiles', name)
  await writeFiles(dir, {
    'package.json': JSON.stringify({ name, private: true, dsh: { profile: { bundles: BUNDLES } } }),
    'overlay.json': JSON.stringify(buildOverlay(context.home, plugins, options.overlay ?? []), undefined, 2),
  })
  return ['--profile', name, '--patch', join(dir, 'overlay.json')]
}
