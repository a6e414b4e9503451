// Runs inside opencode v1: the scenario plugin, and the loader of each plugin under test.
import { basename } from 'node:path'
import type { Json } from '../native.ts'
import { hasOtherProviders, restoreCatalogue } from './catalogue.ts'
import { connectToAdapter, isWorker } from './connect.ts'
import { describeError, reportError } from './errors.ts'
import { relayServers } from './mcp.ts'
import { type PluginSpec, type PluginStatus, SCENARIO_PLUGIN, SIDE_HEADER, SYNC_TOKEN_PREFIX } from './protocol.ts'
import { runThroughRelay } from './relay.ts'
import { watchFetch } from './watch-fetch.ts'

/** Plugins are set up once for each directory. The agent's own comes first. */
let main: Json
// v1 has no route that lists plugins or runs a tool.
const statuses = new Map<string, PluginStatus>()
/** The hooks of each plugin in the agent's directory, by its path. */
const mainHooks = new Map<string, Json>()

const { reportCalls, calls, isBooting } = connectToAdapter({
  methods: { plugins: async () => [...statuses.values()], run: runThroughRelay },
  context: () => main,
  async tools() {
    const tools = [...mainHooks.values()].flatMap(({ tool = {} }) => Object.entries<Json>(tool))
    return new Map(tools.map(([name, tool]) => [name, (args, call) => runTool(name, tool, args, call)]))
  },
})

/** Takes the steps that opencode takes for a call of the model's. */
async function runTool(name: string, tool: Json, args: unknown, { id, signal, ...call }: Json): Promise<Json> {
  const { directory, worktree } = main
  const context = { ...call, directory, worktree, metadata() {}, async ask() {}, callID: id, abort: signal }
  const input = { tool: name, sessionID: call.sessionID, callID: id }
  const before = { args }
  for (const hooks of mainHooks.values()) await hooks['tool.execute.before']?.(input, before)
  // As in opencode, a hook can change the arguments in place, but not replace them.
  const given = await tool.execute(args, context)
  const result = { title: '', metadata: {}, ...(typeof given === 'string' ? { output: given } : given) }
  for (const hooks of mainHooks.values()) await hooks['tool.execute.after']?.({ ...input, args }, result)
  return { ...result, metadata: Object.keys(result.metadata ?? {}).length > 0 ? result.metadata : given?.metadata }
}

const fetches = isWorker ? undefined : watchFetch(calls, () => main?.serverUrl)

function isMain(input: Json): boolean {
  if (main === undefined || main.directory === input.directory) main = input
  return main === input
}

export const scenarioPlugin: object = {
  id: SCENARIO_PLUGIN,
  async server(input: Json) {
    isMain(input)
    return {
      config: async ({ mcp = {} }: Json) => relayServers(Object.entries(mcp)),
      event: async ({ event }: Json) => fetches?.onEvent(event),
      async 'chat.headers'({ agent }: Json, { headers }: Json) {
        if (agent === 'title' || agent === 'compaction') headers[SIDE_HEADER] = agent
      },
    }
  },
}

export async function load({ path, url, config }: PluginSpec): Promise<object> {
  const importing = import(url)
  const id: string = (await importing.catch(() => undefined))?.default?.id ?? basename(path)
  return {
    id,
    async server(input: Json) {
      const report = (state: PluginStatus['state']): unknown =>
        isMain(input) && statuses.set(path, { id, source: { path }, state })
      try {
        const all: Json[] = []
        for (const server of serversOf(await importing)) all.push((await server(input, config)) ?? {})
        const hooks = combineHooks(id, all)
        if (isMain(input)) mainHooks.set(path, hooks)
        if (hooks.auth || hooks.provider) restoreCatalogue()
        report({ status: 'active' })
        return hooks
      } catch (error) {
        report({ status: 'failed', error: describeError(error) })
        if (!isBooting()) reportError(`The plugin ${path} failed to load.`, error)
        throw error
      }
    },
  }
}

function serversOf(module: Json): ((input: Json, options: unknown) => Json)[] {
  if (typeof module.default?.server === 'function') return [module.default.server.bind(module.default)]
  const exported = [...new Set<Json>(Object.values(module))]
  if (exported.length > 0 && exported.every((each) => typeof each === 'function')) return exported
  throw new Error(
    'An opencode v1 plugin must export only functions, or have: export default { id, server(input) { ... } }',
  )
}

/** Merges the hooks of a module's plugins into one set, and reports each call of a hook. */
function combineHooks(id: string, all: readonly Json[]): Json {
  const combined: Json = {}
  for (const hooks of all) {
    for (const [name, hook] of Object.entries<Json>(hooks)) {
      const earlier = combined[name]
      if (typeof hook !== 'function') {
        combined[name] = name === 'tool' ? { ...earlier, ...hook } : hook
        continue
      }
      const watched = reportCalls(id, name, hook.bind(hooks))
      combined[name] = async (...args: Json[]) => {
        if (name === 'event' && String(args[0].event.properties?.message).startsWith(SYNC_TOKEN_PREFIX)) return
        if (earlier) await earlier(...args)
        const result = await watched(...args)
        if (name === 'config' && hasOtherProviders(args[0])) restoreCatalogue()
        if (name === 'config') relayServers(Object.entries(args[0].mcp ?? {}))
        return result
      }
    }
  }
  return combined
}
