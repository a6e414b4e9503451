import { type Dialect, MOCK, MODEL, pluginFailure, type Server, type SessionControls } from '../dialect.ts'
import { createMapper, readLog } from './records.ts'

// v1 only sends pictures to a model that declares them.
const SEEING_MODEL = { ...MODEL, modalities: { input: ['text', 'image'], output: ['text'] } }

export const v1: Dialect = {
  version: 1,
  config: (baseURL, { provider, name } = MOCK) => ({
    model: `${provider}/${name}`,
    enabled_providers: [provider],
    provider: {
      [provider]: {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL, apiKey: 'troupe-mock-key' },
        models: { [name]: SEEING_MODEL },
      },
    },
    agent: { title: { disable: true } },
    share: 'disabled',
    autoupdate: false,
    lsp: false,
    formatter: false,
    snapshot: false,
  }),
  healthPath: '/global/health',
  // Unlike /event, this has the sessions of other directories too.
  eventPath: '/global/event',
  sessionPath: (id, directory) => `/session/${id}?directory=${encodeURIComponent(directory)}`,
  parseEvent: (raw) => ({ name: raw.payload.type, data: raw.payload.properties ?? raw.payload.syncEvent, raw }),
  publishToken: ({ client }, message) => client.request('POST', '/tui/show-toast', { message, variant: 'info' }),
  attachFlag: '--attach',
  tuiArgs: (url) => ['attach', url],
  open,
  readLog,
}

async function open(
  { client: { request }, eventStream, scenarioPlugin, emit }: Server,
  resumed?: string,
): Promise<SessionControls> {
  // Our prompts, each answered when its turn ends. The server emits nothing for one until it has stored its message.
  const pending = new Set<Promise<unknown>>()
  let prompted: string | undefined
  const { map, turns } = createMapper(emit, (id) => id === prompted && pending.size > 0)
  // A permission ask can only be answered in the directory of its session.
  const directories = new Map<string, string>()
  eventStream.listen(({ name, data, raw }) => name === 'permission.asked' && directories.set(data.id, raw.directory))
  // This listener comes second: a permission policy answers an ask as it is emitted, and needs its directory by then.
  eventStream.listen(map)

  // Answered once every plugin has loaded or failed.
  await request('GET', '/experimental/tool/ids')
  const plugin = await scenarioPlugin
  for (const { source, state } of await plugin.plugins()) {
    if (state.error !== undefined) throw pluginFailure(source.path, state.error)
  }
  // v1 loads its providers at their first use, which would take seconds out of the first turn's deadline.
  await request('GET', '/config/providers')
  const create = async (): Promise<string> => (await request('POST', '/session', { title: 'main' })).id
  let session = resumed ?? (await create())
  prompted = session

  const runTurn = (path: string, body: object): Promise<unknown> => {
    const turn = request('POST', `/session/${session}/${path}`, body).then(() => eventStream.catchUp())
    const settled: Promise<unknown> = turn.catch(() => {}).then(() => pending.delete(settled))
    pending.add(settled)
    return turn
  }
  const idle: SessionControls['idle'] = async (sessions) => {
    const isBusy = (): boolean => (sessions === 'all' ? turns.size > 0 : turns.has(session))
    do {
      await Promise.all(pending)
      if (isBusy()) await eventStream.next(() => !isBusy())
      await eventStream.catchUp()
    } while (pending.size > 0 || isBusy())
  }
  return {
    session,
    idle,
    async newSession() {
      session = await create()
      prompted = session
      return session
    },
    async prompt(text) {
      const stored = eventStream.next(
        ({ name, data }) => name === 'message.part.updated' && data.sessionID === session && data.part.text === text,
      )
      await Promise.race([stored, runTurn('message', { parts: [{ type: 'text', text }] })])
    },
    async compact() {
      const [providerID, ...model] = (await request('GET', '/config')).model.split('/')
      await runTurn('summarize', { providerID, modelID: model.join('/') })
      await idle('main')
      const { info } = (await request('GET', `/session/${session}/message`)).at(-1) ?? {}
      if (info?.summary !== true || info.error)
        throw new Error(`opencode did not compact. ${info?.error?.data?.message ?? ''}`)
    },
    interrupt: async () => void (await request('POST', `/session/${session}/abort`)),
    async answerPermission(id, allowed) {
      const directory = encodeURIComponent(directories.get(id) as string)
      await request('POST', `/permission/${id}/reply?directory=${directory}`, { reply: allowed ? 'once' : 'reject' })
    },
    api: {
      messages: (id = session) => request('GET', `/session/${id}/message`),
      inbox: () =>
        Promise.reject(new Error('opencode v1 has no inbox: it stores a message at once. Use api.messages().')),
      children: (id = session) => request('GET', `/session/${id}/children`),
      commands: () => request('GET', '/command'),
      plugins: () => plugin.plugins(),
      async command(command, text = '') {
        await runTurn('command', { command, arguments: text })
        await idle('main')
      },
    },
  }
}
