import { randomUUID } from 'node:crypto'
import type { ConnectionFor } from '../../core/host.ts'
import { listenForPlugin } from '../../scenario/listen.ts'
import { locate } from '../install/program.ts'
import type { McpOptions, WithMcp } from '../kit/mcp/index.ts'
import { followPluginErrors } from '../kit/plugin-errors.ts'
import type { HostOptions } from '../kit/plugins.ts'
import { tuneNode } from '../kit/tuning/node-tuning.ts'
import { refuseMove } from '../kit/user-env.ts'
import { createApi, type DshApi } from './api.ts'
import { dshHome, readLog, sessionsRoot } from './log.ts'
import { relayOtherRows } from './mcp.ts'
import { shareModuleLinks } from './module-links.ts'
import { checkOverlay, type OverlayRow } from './overlay.ts'
import type { AdapterMethods, PluginMethods } from './plugin.ts'
import { writeProfile } from './profile-dir.ts'
import type { Mode, Profile } from './profiles.ts'
import { dshProgram } from './program.ts'
import { createMapper } from './records.ts'
import { cacheResolutions } from './resolve-tuning.ts'

export interface DshOptions extends HostOptions, McpOptions {
  /** Which of dsh's own rows to load. Default `'lean'`: all built-in tools, without what a mocked run does not use. */
  profile?: Profile
  /** `'web'` also runs dsh's web server, whose address is `agent.api.url()`. Default `'headless'`. */
  mode?: Mode
  /** Rows for the patch overlay. They come after ours, so they win. */
  overlay?: readonly OverlayRow[]
}

export const UNSUPPORTED = {
  clear: 'it has no command for a new session',
  spawnedBy: 'its adapter can only run it in a profile of its own',
}

const WEB_ARGS = ['--no-open', '--host', '127.0.0.1', '--port', '0']

/** Starts dsh, and resolves with the function that opens its session. */
export async function boot(
  context: WithMcp,
  options: DshOptions,
): Promise<(session?: string) => Promise<ConnectionFor<DshApi, typeof UNSUPPORTED>>> {
  const { home, cwd } = context
  refuseMove(
    context,
    'DSH_HOME',
    dshHome(home),
    "The agent's profile is in <home>/.dsh, which a troupe's agents share.",
  )
  const installation = locate(dshProgram, options)
  const bin = installation.path
  const profile = await writeProfile(context, bin, options)
  const args = [...profile.args, ...(options.mode === 'web' ? WEB_ARGS : [])]
  shareModuleLinks(home, bin)
  const map = createMapper()

  const methods: AdapterMethods = {
    ask: (question) => new Promise((resolve) => context.ask(question, resolve)),
    record(from, record) {
      const event = map(from, record)
      if (event) context.emit(event)
    },
  }
  const control = await listenForPlugin<PluginMethods>(methods)
  context.defer(control.close)
  const errors = followPluginErrors(context)
  // A plugin from a tarball or from git has a new path in each home, so it is never in the compile cache.
  const tuning = await tuneNode({ eager: !profile.hasInstalled })
  const imports = cacheResolutions(installation, profile.dir, context.userEnv)
  const relays = relayOtherRows(context.mcp, options)
  await context.spawn(
    process.execPath,
    [...tuning.args, ...imports.args, ...relays.args, ...profile.nodeArgs, bin, ...args],
    {
      env: {
        ...control.env,
        ...errors.env,
        ...tuning.env,
        ...imports.env,
        ...relays.env,
        DSH_HOME: dshHome(home),
        DEEPSEEK_BASE_URL: context.llmUrl,
        DEEPSEEK_API_KEY: 'troupe-mock-key',
      },
    },
  )
  const { plugin, runScenario } = await control.connected
  checkOverlay(options.overlay, await plugin.loaded())

  return async function open(resumed?: string): Promise<ConnectionFor<DshApi, typeof UNSUPPORTED>> {
    const session = resumed ?? `session-${randomUUID()}`
    const log = resumed === undefined ? undefined : await readLog(sessionsRoot(home, options.overlay), session, map)
    await plugin.open({ session, cwd, resumeAfter: log?.lastSeq })
    const { prompt, callTool, interrupt, answerPermission } = plugin
    const api = createApi(context, bin, options, plugin)
    return {
      session,
      prompt,
      callTool,
      idle: (sessions) => plugin.idle(sessions).then(errors.catchUp),
      sync: () => plugin.sync().then(errors.catchUp),
      interrupt,
      compact: plugin.compact,
      answerPermission,
      runScenario,
      api,
      bootingCalls: ['open', 'config'],
      closeSessions: () =>
        plugin
          .close()
          .then(errors.catchUp)
          .then(() => open),
    }
  }
}
