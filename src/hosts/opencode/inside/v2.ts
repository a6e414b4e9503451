// Runs inside opencode v2: the scenario plugin, and the loader of each plugin under test.
import type { Json } from '../native.ts'
import { warnOnUse } from './catalogue.ts'
import { type AdapterLink, connectToAdapter } from './connect.ts'
import { describeError, reportError, watched } from './errors.ts'
import { relayServers } from './mcp.ts'
import { type PluginSpec, SCENARIO_PLUGIN, SIDE_HEADER } from './protocol.ts'

/** `idle()` does not wait for these: `hook` only registers, and the others last as long as a model takes. */
const UNCOUNTED = ['hook', 'wait', 'generate']

interface State extends AdapterLink {
  /** Plugins are set up once for each directory. The agent's own comes first. */
  main?: { ctx: Json; rpc: Json }
}

// On the global object, since opencode may evaluate this module anew when it reloads a plugin.
const holder = globalThis as { troupeScenario?: State }
holder.troupeScenario ??= connectToAdapter({
  methods: { publishToken: (token) => state.main?.rpc.events.emit('mark', { token }) },
  context: () => state.main?.ctx,
  async tools() {
    const tools: Json[] = await state.main?.ctx.tool.list()
    return new Map(
      tools.map((tool) => [tool.id, (args, call) => tool.execute(args, { ...call, progress: async () => {} })]),
    )
  },
})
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

function countCalls(sessionApi: Json): Json {
  const counted = ([name, method]: [string, Json]): [string, Json] => {
    if (typeof method !== 'function' || UNCOUNTED.includes(name)) return [name, method]
    const call = (...args: Json[]): unknown => {
      const result = method.apply(sessionApi, args)
      return result instanceof Promise ? result.finally(state.calls.begin(args[0]?.sessionID)) : result
    }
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
  // An Effect plugin takes its context by other means, so its hooks are not reported.
  if (typeof plugin?.effect === 'function') {
    if (config !== undefined)
      state.warn(`The plugin ${path} is an Effect plugin, to which we cannot hand a \`config\`.`)
    return plugin
  }
  if (typeof plugin?.id !== 'string' || typeof plugin.setup !== 'function')
    return failing(new Error('An opencode v2 plugin must have: export default { id, setup(ctx) { ... } }'))

  const watchDomain = ([domain, given]: [string, Json]): [string, Json] => {
    const api = domain === 'session' ? countCalls(given) : given
    const own: Json = {}
    if (typeof api?.hook === 'function') {
      own.hook = (name: string, callback: () => unknown, ...rest: unknown[]): unknown =>
        given.hook(name, state.reportCalls(plugin.id, `${domain}.${name}`, callback), ...rest)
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
    return [domain, own.hook ? whole : warnOnUse(domain, whole, path, state.warn)]
  }
  async function setup(ctx: Json): Promise<unknown> {
    const domains = Object.fromEntries(Object.entries(ctx).map(watchDomain))
    const cleanUp = await plugin.setup({ ...domains, options: config ?? ctx.options })
    return typeof cleanUp === 'function' ? watched(cleanUp, reportAs('threw in its clean-up')) : cleanUp
  }
  return { ...plugin, setup: watched(setup, onLoadError) }
}
