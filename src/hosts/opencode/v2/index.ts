import { type Dialect, MOCK, MODEL, pluginFailure, type Server, type SessionControls } from '../dialect.ts'
import { SCENARIO_PLUGIN } from '../inside/protocol.ts'
import type { Json } from '../native.ts'
import { createMapper, readLog } from './records.ts'

/** These probe local ports for a model server, or PATH for another agent. */
const PROBING_PROVIDERS = ['lmstudio', 'ollama', 'vllm', 'claude-agent']
const PAGE = 200

export const v2: Dialect = {
  version: 2,
  config: (baseURL, { provider, name } = MOCK) => ({
    model: `${provider}/${name}`,
    providers: {
      [provider]: {
        package: '@opencode/ai/providers/openai-compatible',
        settings: { baseURL, apiKey: 'troupe-mock-key' },
        models: { [name]: MODEL },
      },
    },
    plugins: PROBING_PROVIDERS.map((name) => `-opencode.provider.${name}`),
    agents: { title: { disabled: true } },
    share: 'disabled',
    update: 'disable',
    lsp: false,
    formatter: false,
    snapshots: false,
  }),
  healthPath: '/api/info',
  eventPath: '/api/event',
  sessionPath: (id) => `/api/session/${id}`,
  parseEvent: (raw) => ({ name: raw.type, data: raw.data, raw }),
  publishToken: async ({ scenarioPlugin }, token) => (await scenarioPlugin).publishToken(token),
  attachFlag: '--server',
  tuiArgs: (url) => ['--server', url],
  open,
  readLog,
}

async function open(server: Server, resumed?: string): Promise<SessionControls> {
  const { client, eventStream, cwd } = server
  const call = async (method: string, path: string, body?: unknown): Promise<Json> =>
    (await client.request(method, `/api${path}`, body))?.data
  const asks = new Map<string, string>()
  // This listener comes first: a permission policy answers an ask as it is emitted, and needs its session by then.
  eventStream.listen(({ name, data }) => name === 'permission.asked' && asks.set(data.id, data.sessionID))
  eventStream.listen(createMapper(server.emit, (id) => readLog(server.database, id)))

  await pluginsActive(server)
  const create = async (): Promise<string> =>
    (await call('POST', '/session', { title: 'main', location: { directory: cwd } })).id
  let session = resumed ?? (await create())

  const idle: SessionControls['idle'] = async (sessions) => {
    let busy = [session]
    while (busy.length > 0) {
      await Promise.all(busy.map((id) => call('POST', `/experimental/session/${id}/wait`)))
      busy = sessions === 'all' ? Object.keys(await call('GET', '/session/active')) : []
    }
    await eventStream.catchUp()
  }
  const pages = async (path: string, filter = ''): Promise<Json[]> => {
    const all: Json[] = []
    for (let position = 'order=asc'; ; ) {
      const { data, cursor } = await client.request('GET', `/api${path}?${filter}limit=${PAGE}&${position}`)
      all.push(...data)
      // The last page has a cursor too.
      if (data.length === 0 || !cursor?.next) return all
      position = `cursor=${encodeURIComponent(cursor.next)}`
    }
  }
  return {
    session,
    idle,
    async newSession() {
      session = await create()
      return session
    },
    prompt: async (text) => void (await call('POST', `/session/${session}/prompt`, { text })),
    async compact() {
      let failure: Json
      const ended = eventStream.next(({ name, data }) => {
        if (data?.sessionID !== session) return false
        if (name === 'session.compaction.failed') failure = data
        return failure !== undefined || name === 'session.compaction.ended'
      })
      await call('POST', `/session/${session}/compact`, {})
      await ended
      await idle('main')
      if (failure) throw new Error(`opencode did not compact. ${failure.error?.message ?? ''}`)
    },
    interrupt: async () => void (await call('POST', `/session/${session}/interrupt`)),
    async answerPermission(id, allowed) {
      await call('POST', `/session/${asks.get(id)}/permission/${id}/reply`, { decision: allowed ? 'once' : 'reject' })
    },
    api: {
      messages: (id = session) => pages(`/session/${id}/message`),
      inbox: (id = session) => call('GET', `/session/${id}/inbox`),
      children: (id = session) => pages('/session', `parentID=${id}&`),
      commands: () => call('GET', '/command'),
      plugins: async () => (await call('GET', '/plugin')).filter(({ id }: Json) => id !== SCENARIO_PLUGIN),
      async command(name, text = '') {
        await call('POST', `/session/${session}/command`, { name, text })
        await idle('main')
      },
    },
  }
}

// The first request starts the loading, and is answered with an empty list.
async function pluginsActive({ client, eventStream, plugins }: Server): Promise<void> {
  for (;;) {
    const updated = eventStream.next(({ name }) => name === 'plugin.updated')
    const listed: Json[] = (await client.request('GET', '/api/plugin')).data
    const failed = listed.find(({ state }) => state.status === 'failed')
    if (failed) {
      const path = plugins.find(({ loader }) => loader === failed.source.path)?.path
      throw pluginFailure(path ?? failed.source.path ?? failed.id, failed.state.error)
    }
    const active = listed.filter(({ state }) => state.status === 'active')
    const loaded = plugins.every(({ loader }) => active.some(({ source }) => source.path === loader))
    if (loaded && active.some(({ id }) => id === SCENARIO_PLUGIN)) return
    await updated
  }
}
