import { join } from 'node:path'
import { placeInHome } from '../../base/in-home.ts'
import { isObject } from '../../base/options.ts'
import type { LaunchContext, McpHost } from '../../core/host.ts'
import { type AcpAgent, type AcpApi, boot, launch, UNSUPPORTED } from '../acp/launch.ts'
import { withInstallCheck } from '../install/damaged-install.ts'
import { locate } from '../install/program.ts'
import { STRINGS } from '../kit/any-program.ts'
import { checkExtensionOptions } from '../kit/extensions.ts'
import { defineMcpHost } from '../kit/mcp/index.ts'
import { tuneNode } from '../kit/tuning/node-tuning.ts'
import { configDirOf, describeHome, prepareHome } from './home.ts'
import type { FamilyMember, FamilyOptions } from './member.ts'
import { familyWorker } from './worker.ts'

export function defineFamilyHost(member: FamilyMember, options: FamilyOptions): McpHost<AcpApi> {
  const { program, llm, live, mcpTool, readResult, sendsNotices, flushLog } = member
  const where = `${program.name}()`
  checkExtensionOptions(where, options, {
    settings: ['an object with the keys of settings.json', isObject],
    args: STRINGS,
  })
  const find = () => locate(program, options)
  const toAgent = async (
    context: LaunchContext,
    getHome: typeof describeHome | typeof prepareHome,
  ): Promise<AcpAgent> => {
    const placed = placeInHome(options, context.home)
    const { configDir, extensions, env } = await getHome(context, member, placed)
    const tuning = await tuneNode()
    return {
      commandLine: [process.execPath, ...tuning.args, find().path, '--acp', ...(placed.args ?? [])],
      env: { ...env, ...tuning.env },
      checkBoot: (session) =>
        member.checkBoot(session, { configDir, extensions, hooks: placed.hooks, warn: context.warn }),
      readResult,
      sendsNotices,
      flushLog,
    }
  }
  return defineMcpHost<AcpApi>(where, {
    name: program.name,
    neverLogs: ['hook'],
    env: options.env,
    unsupported: UNSUPPORTED,
    ...withInstallCheck({ locate: find }),
    llm,
    live,
    mcpServers: options.mcpServers,
    mcpTool,
    launch: async (context) => launch(context, await toAgent(context, prepareHome)),
    // The launch before it has written the home, and still reads it.
    preboot: async (context) => boot(context, await toAgent(context, describeHome)),
    readLog: (context, session) => member.readLog(join(configDirOf(context, member), member.logFolder), session),
    worker: familyWorker(member, options, () => find().path),
  })
}
