import { join } from 'node:path'
import { isObject } from '../../base/options.ts'
import type { McpHost } from '../../core/host.ts'
import { type AcpApi, boot, UNSUPPORTED } from '../acp/launch.ts'
import { locate } from '../install/program.ts'
import { STRINGS } from '../kit/any-program.ts'
import { checkExtensionOptions } from '../kit/extensions.ts'
import { defineInstalledHost } from '../kit/installed-host.ts'
import { pluginFolders } from '../kit/mcp/declared.ts'
import { tuneNode } from '../kit/tuning/node-tuning.ts'
import { configDirOf, describeHome, prepareHome } from './home.ts'
import { familyHooks } from './hooks.ts'
import { serversOfExtension } from './mcp.ts'
import type { FamilyMember, FamilyOptions } from './member.ts'
import { familyWorker } from './worker.ts'

export function defineFamilyHost(member: FamilyMember, options: FamilyOptions): McpHost<AcpApi> {
  const { program, llm, live, mcpTool, mcpClient, readResult, sendsNotices, flushLog } = member
  const where = `${program.name}()`
  checkExtensionOptions(where, options, {
    settings: ['an object with the keys of settings.json', isObject],
    args: STRINGS,
  })
  return defineInstalledHost(where, options, {
    name: program.name,
    neverErrors: { plugin: 'a plugin runs only as hooks and MCP servers, in processes of their own' },
    hooks: familyHooks(member),
    unsupported: UNSUPPORTED,
    locate: () => locate(program, options),
    llm,
    live,
    mcpTool,
    mcpClient,
    bundledServers: () => pluginFolders(options.plugins).flatMap((folder) => serversOfExtension(folder, program.name)),
    async boot(context, placed, isAhead) {
      // The launch before a prebooted one has written the home, and still reads it.
      const { configDir, extensions, env } = await (isAhead ? describeHome : prepareHome)(context, member, placed)
      const tuning = await tuneNode()
      return boot(context, {
        commandLine: [process.execPath, ...tuning.args, locate(program, options).path, '--acp', ...(placed.args ?? [])],
        env: { ...env, ...tuning.env },
        checkBoot: (session) =>
          member.checkBoot(session, { configDir, extensions, hooks: placed.hooks, warn: context.warn }),
        readResult,
        sendsNotices,
        flushLog,
      })
    },
    readLog: (context, session) => member.readLog(join(configDirOf(context, member), member.logFolder), session),
    worker: familyWorker(member),
  })
}
