import { join } from 'node:path'
import type { Rule } from '../../base/options.ts'
import { isRecord } from '../../base/values.ts'
import type { McpHost } from '../../core/host.ts'
import { type AcpApi, boot, UNSUPPORTED } from '../acp/launch.ts'
import { locate } from '../install/program.ts'
import { STRINGS } from '../kit/any-program.ts'
import { checkExtensionOptions } from '../kit/extensions.ts'
import { declaresHook } from '../kit/hooks/declarations.ts'
import { defineInstalledHost } from '../kit/installed-host.ts'
import { pluginFolders } from '../kit/mcp/declared.ts'
import { type Listed, listServers, withParts } from '../kit/parts/index.ts'
import { findSkills } from '../kit/parts/skills.ts'
import { tuneNode } from '../kit/tuning/node-tuning.ts'
import { configDirOf, describeHome, prepareHome, serverSettings } from './home.ts'
import { familyHooks } from './hooks.ts'
import { install } from './install.ts'
import { serversOfExtension } from './mcp.ts'
import type { FamilyMember, FamilyOptions, FamilyParts } from './member.ts'
import { familyWorker } from './worker.ts'

const NO_ASKS = "with mode: 'print' it asks nothing. Give it args: ['--yolo'], or allow tools in `settings`"

export function defineFamilyHost(
  member: FamilyMember,
  options: FamilyOptions,
  rules?: Record<string, Rule>,
): McpHost<AcpApi> {
  const { program, llm, live, mcpTool, mcpClient, readResult, sendsNotices, flushLog, runner } = member
  const where = `${program.name}()`
  checkExtensionOptions(where, options, {
    settings: ['an object with the keys of settings.json', isRecord],
    args: STRINGS,
    ...rules,
  })
  const hooks = familyHooks(member)
  return defineInstalledHost(where, options, {
    name: program.name,
    neverErrors: { plugin: 'a plugin runs only as hooks and MCP servers, in processes of their own' },
    hooks,
    reuse: { options },
    // The settings of a runner's launch name that launch's relays.
    canPreboot: !runner,
    unsupported: {
      ...UNSUPPORTED,
      ...(runner && { permissions: NO_ASKS }),
      ...(!member.compaction && { compact: 'only its terminal UI has a working /compress' }),
    },
    locate: () => locate(program, options),
    harmlessAddresses: member.harmlessAddresses,
    llm,
    live,
    mcpTool,
    mcpClient,
    bundledServers: () => pluginFolders(options.plugins).flatMap((folder) => serversOfExtension(folder, program.name)),
    layout: member.layout,
    install: (context, placed) => install(context, member, placed),
    async boot(context, placed, isAhead) {
      // The launch before a prebooted one has written the home, and still reads it.
      const more = runner && { mcpServers: serverSettings(context.mcp) }
      const { configDir, extensions, env } = isAhead
        ? describeHome(context, member, placed)
        : await prepareHome(context, member, placed, more || {})
      const spawn: typeof context.spawn = (command, args, given) =>
        context.spawn(command, args, {
          ...given,
          runner: runner ? [process.execPath, runner, join(configDir, member.logFolder)] : undefined,
        })
      const bin = locate(program, options).path
      const [tuning, own] = await Promise.all([tuneNode(), member.tune?.(bin)])
      let parts: FamilyParts
      const open = await boot(
        { ...context, spawn },
        {
          commandLine: [
            process.execPath,
            // The tuning of Node hides the arguments before its own from forks.
            ...(own?.args ?? []),
            ...tuning.args,
            bin,
            '--acp',
            ...(placed.args ?? []),
          ],
          env: { ...env, ...own?.env, ...tuning.env },
          async checkBoot(session) {
            parts = await member.checkBoot(session, {
              ...context,
              configDir,
              extensions,
              hooks: placed.hooks,
              hasRunner: Boolean(runner),
            })
          },
          async endSession(session) {
            if (!runner && declaresHook(hooks.sources({ context, options: placed }), 'SessionEnd'))
              throw new Error('It runs its SessionEnd hooks only when it exits.')
            await member.endSession(session, context, configDir)
          },
          readResult,
          sendsNotices,
          flushLog,
          compaction: member.compaction,
          clearing: member.clearing,
        },
      )
      return withParts(context, open, (connection) => ({
        ...parts,
        folders: [...parts.plugins, ...findSkills(context, placed)],
        layout: member.layout,
        async list() {
          const listed = await parts.list(connection.session)
          const isNew = ({ kind, name }: Listed): boolean =>
            !listed.some((each) => each.kind === kind && each.name === name)
          return [...listed, ...listServers(context).filter(isNew)]
        },
        run: async (part, args) => connection.prompt?.(parts.toPrompt(part, args)),
      }))
    },
    readLog: (context, session) => member.readLog(join(configDirOf(context, member), member.logFolder), session),
    worker: familyWorker(member),
  })
}
