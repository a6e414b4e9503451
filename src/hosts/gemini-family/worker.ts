import { existsSync, readFileSync } from 'node:fs'
import { mkdir, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import { parse } from 'jsonc-parser'
import { hasFlag } from '../../base/flags.ts'
import type { WorkerCommand, WorkerContext } from '../../core/host.ts'
import { locate } from '../install/program.ts'
import type { InstalledWorker } from '../kit/installed-host.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { merge } from '../kit/merge.ts'
import { tuneNode } from '../kit/tuning/node-tuning.ts'
import { userPath } from '../kit/user-env.ts'
import { shareCallersFiles } from './callers-files.ts'
import { prepareHome } from './home.ts'
import type { FamilyMember, FamilyOptions } from './member.ts'

export function familyWorker(member: FamilyMember): InstalledWorker<FamilyOptions> {
  const { program } = member
  return {
    command: program.name,
    script: new RegExp(`/${program.package}/(bundle/gemini|dist/index|cli|cli-entry)\\.js$`),
    ...member.worker,
    retries: true,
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
  const callers = callersConfigDir(context, member)
  const mcpServers = context.mcp.map((server) => ('url' in server && !server.type ? { httpUrl: server.url } : server))
  const under = merge(readSettings(join(callers, 'settings.json')), { mcpServers }) as object
  const home = await prepareHome({ ...context, dir: context.launchDir }, member, options, under)
  const { configDir, env } = home
  await shareCallersFiles(callers, home, member.program.name)
  const logDir = join(callers, member.logFolder)
  await mkdir(logDir, { recursive: true })
  await symlink(logDir, join(configDir, member.logFolder), 'junction')

  const own = context.isTask ? (options.args ?? []) : []
  const session = context.isTask ? member.nameSession([...own, ...context.args], context.env) : undefined
  const tuning = await tuneNode()
  const hasLog = session && !hasFlag(context.args, '--no-chat-recording')
  return {
    command: process.execPath,
    args: [...tuning.args, bin, ...(session?.args ?? []), ...own, ...context.args],
    env: { ...env, ...session?.env, ...tuning.env },
    readLog: hasLog ? (id) => member.readLog(logDir, id) : undefined,
  }
}

function callersConfigDir({ cwd, env, home }: WorkerContext, member: FamilyMember): string {
  const moved = userPath({ cwd, userEnv: env }, member.homeVariable)
  return moved ? join(moved, member.configFolder) : join(env.HOME ?? home, `.${member.program.name}`)
}

function readSettings(file: string): object {
  return (existsSync(file) && parse(readFileSync(file, 'utf8'))) || {}
}
