import { mkdir, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import { writeAtomically } from '../../base/files.ts'
import { hasFlag } from '../../base/flags.ts'
import type { WorkerCommand, WorkerContext } from '../../core/host.ts'
import { isInside } from '../../sandbox/files.ts'
import { locate } from '../install/program.ts'
import type { InstalledWorker } from '../kit/installed-host.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { merge } from '../kit/merge.ts'
import { tuneNode } from '../kit/tuning/node-tuning.ts'
import { homeEnv, prepareHome, readSettings, serverSettings, usersConfigDir } from './home.ts'
import type { FamilyMember, FamilyOptions } from './member.ts'

/** The subcommands of `extensions`, `skills`, `mcp` and `hooks` that change the config folder. */
const CHANGES = /^(install|uninstall|link|update|enable|disable|add|remove|config|migrate)$/

export function familyWorker(member: FamilyMember): InstalledWorker<FamilyOptions> {
  const { program } = member
  return {
    command: program.name,
    script: new RegExp(`/${program.package}/(bundle/gemini|dist/index|cli|cli-entry)\\.js$`),
    ...member.worker,
    continuations: /^(System: )?Please continue\.$/,
    retries: true,
    tuiReady: /Type your message/,
    prepare: (context, options) => prepare(context, member, options),
  }
}

// Each launch has settings of its own, since they hold its MCP servers. The sessions stay where the caller expects them.
async function prepare(
  context: WithMcp<WorkerContext>,
  member: FamilyMember,
  options: FamilyOptions,
): Promise<WorkerCommand> {
  const bin = locate(member.program, options).path
  const callers = usersConfigDir(context, member)
  if (!context.isTask && context.args.some((arg) => CHANGES.test(arg)) && isInside(context.home, callers))
    return inCallersHome(context, member, bin)
  const mcpServers = serverSettings(context.mcp)
  const home = await prepareHome({ ...context, dir: context.launchDir }, member, options, { mcpServers })
  const { configDir, env } = home
  const logDir = join(callers, member.logFolder)
  await mkdir(logDir, { recursive: true })
  await symlink(logDir, join(configDir, member.logFolder), 'junction')

  const own = context.isTask ? (options.args ?? []) : []
  const session = context.isTask ? member.nameSession([...own, ...context.args], context.env) : undefined
  // The terminal UI has not been tried with tuning.
  const tuning = context.isInteractive ? { args: [], env: {} } : await tuneNode()
  const trustVariable = context.isInteractive && options.firstRun && member.trustVariable
  // Over ACP, the troupe tells the sessions apart.
  const hasLog =
    (session || hasFlag(context.args, '--acp', '--experimental-acp')) && !hasFlag(context.args, '--no-chat-recording')
  return {
    command: process.execPath,
    args: [...tuning.args, bin, ...(session?.args ?? []), ...own, ...context.args],
    env: {
      ...env,
      ...session?.env,
      ...tuning.env,
      ...(trustVariable && { [trustVariable]: context.env[trustVariable] }),
    },
    readLog: hasLog ? (id) => member.readLog(logDir, id) : undefined,
  }
}

// An install has to last, so it runs in the caller's own folder. Only its settings keep it from sending statistics.
async function inCallersHome(context: WorkerContext, member: FamilyMember, bin: string): Promise<WorkerCommand> {
  const callers = usersConfigDir(context, member)
  const settings = readSettings(callers) as { privacy?: { usageStatisticsEnabled?: boolean } }
  if (settings.privacy?.usageStatisticsEnabled !== false) {
    const quiet = merge(settings, { privacy: { usageStatisticsEnabled: false } })
    writeAtomically(join(callers, 'settings.json'), JSON.stringify(quiet, undefined, 2))
  }
  const env = homeEnv(context, member, context.launchDir)
  await mkdir(join(context.launchDir, member.configFolder), { recursive: true })
  const home = { [member.homeVariable]: context.env[member.homeVariable] }
  return { command: process.execPath, args: [bin, ...context.args], env: { ...env, ...home } }
}
