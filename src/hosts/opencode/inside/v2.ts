// Runs inside opencode v2: the scenario plugin, and the loader of each plugin under test.
import type { Json } from '../native.ts'
import { warnOnUse } from './catalogue.ts'
import { type AdapterLink, connectToAdapter } from './connect.ts'
import { describeError, reportError, watched } from './errors.ts'
import { relayServers } from './mcp.ts'
import { loadEffectStyle, type PluginStyle, PROMISE_STYLE } from './plugin-style.ts'
import { type PluginSpec, SCENARIO_PLUGIN, SIDE_HEADER } from './protocol.ts'

/** `idle()` does not wait for these: `hook` only registers, and the others last as long as a model takes. */
const UNCOUNTED = ['hook', 'wait', 'generate']

interface ToolHook {
  name: string
  run(event: Json): Promise<unknown>
}

interface State extends AdapterLink {
  /** Plugins are set up once for each directory. The agent's own comes first. */
  main?: { ctx: Json; rpc: Json }
  /** The hooks on tools that each plugin has in the agent's directory, by its path. */
  toolHooks: Map<string, Set<ToolHook>>
}

// On the global object, since opencode may evaluate this module anew when it reloads a plugin.
const holder = globalThis as { troupeScenario?: State }
holder.troupeScenario ??= {
  toolHooks: new Map(),
  ...connectToAdapter({
    methods: { publishToken: (token) => state.main?.rpc.events.emit('mark', { token }) },
    context: () => state.main?.ctx,
    async tools() {
      const tools: Json[] = await state.main?.ctx.tool.list()
      return new Map(tools.map(({ id }) => [id, (args, call) => runTool(tools, id, args, call)]))
    },
  }),
}
const state: State = holder.troupeScenario

export const scenarioPlugin: object = {
  id: SCENARIO_PLUGIN,
  async setup(ctx: Json) {
    await ctx.session.hook('retry', (event: Json) => {
      event.decision = { retry: false }
    })
    await ctx.session.hook('model.request', (event: Json) => {
      if (event.kind === 'title' || event.kind === 'compaction') event.headers[SIDE_HEADER] = event.kind
    })
    await ctx.mcp?.transform((draft: Json) => relayServers(draft.list()))
    if (state.main && state.main.ctx.location.directory !== ctx.location.directory) return
    const definition = { id: SCENARIO_PLUGIN, methods: {}, events: { mark: { schema: { type: 'object' } } } }
    state.main = { ctx, rpc: await ctx.rpc.register(definition, {}) }
  },
}

/** No call of opencode's runs a tool with its hooks, so this takes the same steps. */
async function runTool(tools: Json[], tool: string, input: unknown, { signal, ...call }: Json): Promise<Json> {
  async function trigger(name: string, event: Json): Promise<Json> {
    for (const hooks of state.toolHooks.values())
      for (const hook of hooks) if (hook.name === name) await hook.run(event)
    return event
  }
  const asked = await trigger('execute.before', { tool, ...call, input })
  const chosen = tools.find(({ id }) => id === asked.tool)
  if (!chosen) throw new Error(`A hook has turned the call into one of '${asked.tool}', and there is no such tool.`)
  const outcome = await chosen.execute(asked.input, { ...call, signal, progress: async () => {} }).then(
    (result: Json) => {
      const { content = result.output } = result
      const text = typeof content === 'string' ? content : JSON.stringify(content)
      return {
        status: 'completed',
        result: { ...result, content: result.content?.map ? content : [{ type: 'text', text }] },
      }
    },
    (error: unknown) => ({ status: 'error', error }),
  )
  const { result, error } = await trigger('execute.after', { ...asked, ...outcome })
  if (outcome.status === 'error') throw error
  return result
}

function countCalls(sessionApi: Json, style: PluginStyle): Json {
  const counted = ([name, method]: [string, Json]): [string, Json] => {
    if (typeof method !== 'function' || UNCOUNTED.includes(name)) return [name, method]
    const call = style.wrap(method.bind(sessionApi), (work) => (...args) => {
      const result = work(...args)
      return result instanceof Promise ? result.finally(state.calls.begin(args[0]?.sessionID)) : result
    })
    return [name, call]
  }
  return Object.fromEntries(Object.entries(sessionApi).map(counted))
}

export async function load({ path, url, config }: PluginSpec): Promise<object> {
  const reportAs = (what: string) => (error: unknown) => reportError(`The plugin ${path} ${what}.`, error)
  const onLoadError = (error: unknown): void => void (state.isBooting() || reportAs('failed to load')(error))
  // opencode reports the error of a setup() in full, but not that of an import.
  const failing = (error: unknown): object => ({ id: path, setup: watched(() => Promise.reject(error), onLoadError) })
  let plugin: Json
  try {
    plugin = (await import(url)).default
  } catch (error) {
    return failing(new Error(describeError(error)))
  }
  const entry = typeof plugin?.effect === 'function' ? 'effect' : 'setup'
  if (typeof plugin?.id !== 'string' || typeof plugin[entry] !== 'function')
    return failing(new Error('An opencode v2 plugin must have: export default { id, setup(ctx) { ... } }'))
  const style = entry === 'effect' ? await loadEffectStyle() : PROMISE_STYLE

  const watchDomain = (domain: string, given: Json, toolHooks: Set<ToolHook>): Json => {
    const api = domain === 'session' ? countCalls(given, style) : given
    const own: Json = {}
    if (typeof api?.hook === 'function') {
      own.hook = (name: string, callback: () => unknown, ...rest: unknown[]): unknown => {
        const reported = style.wrap(callback, (hook) => state.reportCalls(plugin.id, `${domain}.${name}`, hook))
        const registering = given.hook(name, reported, ...rest)
        if (domain !== 'tool') return registering
        const hook = { name, run: (event: Json) => style.run(reported(event)) }
        return style.untilDisposed(
          registering,
          () => toolHooks.add(hook),
          () => toolHooks.delete(hook),
        )
      }
    }
    // opencode runs a transform again whenever that state changes, and turns the plugin off if it throws.
    if (typeof api?.transform === 'function') {
      own.transform = (callback: (draft: Json) => unknown, ...rest: unknown[]): unknown => {
        const transform = (draft: Json): unknown => {
          const result = callback(draft)
          if (domain === 'mcp') relayServers(draft.list())
          return result
        }
        return given.transform(watched(transform, reportAs(`threw in ${domain}.transform`)), ...rest)
      }
    }
    const whole = own.hook || own.transform ? { ...api, ...own } : api
    return own.hook ? whole : warnOnUse(domain, whole, path, state.warn)
  }
  function setUp(ctx: Json): unknown {
    const toolHooks = new Set<ToolHook>()
    if (ctx.location.directory === state.main?.ctx.location.directory) state.toolHooks.set(path, toolHooks)
    const domains = Object.entries(ctx).map(([domain, given]) => [domain, watchDomain(domain, given, toolHooks)])
    const whole = { ...Object.fromEntries(domains), options: config ?? ctx.options }
    return style.setUp(plugin, whole, (cleanUp) => watched(cleanUp, reportAs('threw in its clean-up')))
  }
  return { ...plugin, [entry]: style.wrap(setUp, (work) => watched(work, onLoadError)) }
}
