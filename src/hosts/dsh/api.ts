import type { LaunchContext } from '../../core/host.ts'
import { type ConfigRow, dumpConfig } from './config.ts'
import type { BrowserModule, DshCommand, DshSkill, DshTool } from './native.ts'
import { openPage, type Page } from './page.ts'
import type { PluginMethods } from './plugin.ts'
import type { ProfileOptions } from './profile-dir.ts'

/** `agent.api` on dsh. */
export interface DshApi {
  /** The rows that `dsh --dump-config` prints for this agent. */
  config(): Promise<ConfigRow[]>
  /** The tools that the agent's session has. */
  tools(): Promise<DshTool[]>
  skills(): Promise<DshSkill[]>
  /** The slash commands that the agent's session has. */
  commands(): Promise<DshCommand[]>
  /** Runs one of them, and resolves with the text of its result. */
  command(name: string, args?: string): Promise<string>
  /** The web server's address, without a path. A restart changes it. */
  url(): Promise<string>
  /** The browser halves that the web app loads. */
  bootGraph(): Promise<BrowserModule[]>
  /** Loads the web app in a Playwright page. While the process lives, a script that throws there fails the test. */
  open(page: Page): Promise<void>
}

type Remote = {
  [Name in 'tools' | 'skills' | 'commands' | 'command' | 'web']: (
    ...args: Parameters<PluginMethods[Name]>
  ) => Promise<Awaited<ReturnType<PluginMethods[Name]>>>
}

export function createApi(context: LaunchContext, bin: string, options: ProfileOptions, plugin: Remote): DshApi {
  const web = async (): Promise<{ url: string; modules: BrowserModule[] }> => {
    const server = await plugin.web()
    if (!server) throw new Error(`${context.name} has no web server. Use dsh({ mode: 'web' }).`)
    return { url: `http://127.0.0.1:${server.port}`, modules: server.modules }
  }
  return {
    config: () => dumpConfig(context, bin, options),
    tools: () => plugin.tools(),
    skills: () => plugin.skills(context.cwd),
    commands: () => plugin.commands(),
    command: (name, args = '') => plugin.command(`/${name} ${args}`.trimEnd()),
    url: async () => (await web()).url,
    bootGraph: async () => (await web()).modules,
    open: async (page) => openPage(context, page, (await web()).url),
  }
}
