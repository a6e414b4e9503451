import { flagValue, hasFlag } from '../../base/flags.ts'
import { ownFile } from '../../base/own-file.ts'
import type { WorkerCommand, WorkerContext } from '../../core/host.ts'
import { locate } from '../install/program.ts'
import type { InstalledWorker } from '../kit/installed-host.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { followPluginErrors } from '../kit/plugin-errors.ts'
import { tuneNode } from '../kit/tuning/node-tuning.ts'
import { COMMAND_LINE } from './command-line.ts'
import { prepareAgentDir, shareCompiledExtensions } from './home.ts'
import { installExtensions } from './install.ts'
import type { PiOptions } from './launch.ts'
import { readLogIn } from './log.ts'
import { mcpEnv } from './mcp.ts'
import { piProgram } from './program.ts'
import { LOGS_VARIABLE, MODEL, PROVIDER, PROVIDERS_VARIABLE, URL_VARIABLE } from './provider.ts'
import { pendingPrompt, withTurnEnd } from './worker-state.ts'

const TRUST_FLAGS = ['--approve', '-a', '--no-approve', '-na']

export const piWorker: InstalledWorker<PiOptions> = {
  command: 'pi',
  // An extension starts another pi by the script that it runs in.
  script: /\/pi-coding-agent\/dist\/(bundle\/)?cli\.js$/,
  ...COMMAND_LINE,
  // The prompt box is there before it takes a prompt. The list of extensions, which has ours, comes afterwards.
  tuiReady: /\[Extensions\]/,
  prepare,
}

/** Why these options cannot be a worker's, if they cannot. */
export function whyNoWorker({ answerDialog }: PiOptions): { spawnedBy?: string } {
  return answerDialog ? { spawnedBy: "a worker's dialogs go to its parent, so leave `answerDialog` out" } : {}
}

async function prepare(context: WithMcp<WorkerContext>, options: PiOptions): Promise<WorkerCommand> {
  const { launchDir } = context
  const bin = locate(piProgram, options).path
  const args = [...(context.isTask ? (options.args ?? []) : []), ...context.args]
  const plugins = await installExtensions({ ...context, dir: launchDir }, bin, options)
  const own = [
    ...[ownFile('child-extension', import.meta.url), ...plugins].flatMap((path) => ['--extension', path]),
    ...(hasFlag(args, '--model', '--models', '--provider') ? [] : ['--model', `${PROVIDER}/${MODEL}`]),
    // It would ask whether to trust a project that has extensions or settings.
    ...(context.isInteractive && !options.firstRun && !hasFlag(args, ...TRUST_FLAGS) ? ['--approve'] : []),
  ]
  shareCompiledExtensions(context.home)
  const tuning = await tuneNode()
  return {
    command: process.execPath,
    args: [...tuning.args, bin, ...(context.isTask ? own : []), ...args],
    env: {
      ...tuning.env,
      ...followPluginErrors(context).env,
      ...mcpEnv(context),
      [URL_VARIABLE]: context.llmUrl,
      [LOGS_VARIABLE]: launchDir,
      [PROVIDERS_VARIABLE]: flagValue(args, '--provider') ?? /^([^/]+)\//.exec(flagValue(args, '--model') ?? '')?.[1],
      PI_CODING_AGENT_DIR: prepareAgentDir({ ...context, userEnv: context.env }),
      PI_OFFLINE: '1',
    },
    readLog: hasFlag(args, '--no-session')
      ? undefined
      : (session) => withTurnEnd(launchDir, session, () => readLogIn(launchDir, session)),
    pendingWork: () => pendingPrompt(launchDir),
  }
}
