// The part of the scenario plugin that both versions share. It runs inside opencode, on Bun.
import { randomUUID } from 'node:crypto'
import { connectToDriver } from '../../../scenario/connect.ts'
import type { ToolResult } from '../../../scenario/protocol.ts'
import type { Json } from '../dialect.ts'
import { textOf } from '../records.ts'
import type { AdapterMethods, PluginMethods } from './protocol.ts'
import { run } from './run.ts'
import { snapshot } from './snapshot.ts'

interface Call {
  sessionID: string
  agent: string
  messageID: string
  id: string
  signal: AbortSignal
}

export interface LinkOptions {
  methods: Partial<PluginMethods>
  /** The context that opencode gave to the scenario plugin in the agent's working directory. */
  context(): unknown
  tools(): Promise<Map<string, (args: unknown, call: Call) => Json>>
}

/** Gives a hook that reports each call, with the arguments as they were before the hook changed them. */
export type Watch = (plugin: string, name: string, hook: (...args: Json[]) => unknown) => (...args: Json[]) => unknown

export function link({ methods, context, tools }: LinkOptions): Watch {
  let session = ''
  const shared: Partial<PluginMethods> = {
    open(id) {
      session = id
    },
    async ping() {},
    run,
    async callTool(name, args): Promise<ToolResult> {
      const known = await tools()
      const execute = known.get(name)
      if (!execute)
        return {
          text: `There is no tool '${name}' to call. There are: ${[...known.keys()].join(', ')}.`,
          isError: true,
        }
      const id = randomUUID()
      const { signal } = new AbortController()
      try {
        const result = await execute(args, { sessionID: session, agent: 'build', messageID: `msg_${id}`, id, signal })
        const content = typeof result === 'string' ? result : (result?.content ?? result?.output)
        const said = typeof content === 'string' || result?.content ? textOf(content) : (JSON.stringify(content) ?? '')
        return { text: said, isError: false, details: snapshot(result?.metadata) }
      } catch (error) {
        return { text: (error as Error)?.message ?? String(error), isError: true }
      }
    },
  }
  const driver = connectToDriver<AdapterMethods>({
    methods: { ...shared, ...methods },
    native: () => ({ ctx: context(), session }),
  })
  return (plugin, name, hook) =>
    (...args) => {
      void driver.hook.asEvent({ name, plugin, args: args.map((arg) => snapshot(arg)), session: args[0]?.sessionID })
      return hook(...args)
    }
}
