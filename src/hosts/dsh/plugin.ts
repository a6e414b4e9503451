// The scenario plugin: runs inside dsh, creates the session and carries out the adapter's calls.
import { randomUUID } from 'node:crypto'
import type { Question, QuestionAnswer } from '../../events/types.ts'
import { connectToDriver } from '../../scenario/connect.ts'
import type { ToolResult } from '../../scenario/protocol.ts'
import { textOf } from '../kit/content.ts'
import { holdApprovals } from './approvals.ts'
import { forwardLog } from './logger.ts'
import type {
  AgentHandle,
  BrowserModule,
  DshAgent,
  DshCommand,
  DshContext,
  DshNative,
  DshRecord,
  DshSkill,
  DshTool,
} from './native.ts'
import { watchPluginErrors } from './plugin-errors.ts'
import { provideAnswers } from './questions.ts'
import { MAPPED } from './records.ts'
import { allRowsActive } from './rows.ts'

export interface PluginMethods {
  /** Resolves with the ids of all rows. */
  loaded(): Promise<string[]>
  /** `resumeAfter` is the last record in the log of a session that has one. */
  open(options: { session: string; cwd: string; resumeAfter?: number }): Promise<void>
  close(): Promise<void>
  prompt(text: string): void
  callTool(name: string, args: unknown): Promise<ToolResult>
  idle(sessions: 'main' | 'all'): Promise<void>
  sync(): Promise<void>
  interrupt(): Promise<void>
  compact(): Promise<void>
  answerPermission(id: string, allowed: boolean): Promise<void>
  tools(): DshTool[]
  skills(cwd: string): Promise<DshSkill[]>
  commands(): DshCommand[]
  command(line: string): Promise<string>
  /** Nothing without a web server. */
  web(): { port: number; modules: BrowserModule[] } | undefined
}

export interface AdapterMethods {
  ask(question: Question): Promise<QuestionAnswer | undefined>
  record(session: string, record: DshRecord): void
}

export const name = 'troupe-scenario'
export const inject = ['agents', 'agentDefaultModel', 'sessions', 'tools']

export function apply(ctx: DshContext, { watchPatches }: { watchPatches: boolean }): void {
  // dsh loads its file watcher after the boot unless something provides this service.
  if (!watchPatches) ctx.provide('hmr', { registerConfig: async () => async () => {} })
  let handle: AgentHandle
  let agent: DshAgent
  let resumed: { session: string; sent: number } | undefined
  const shutdown = new AbortController()
  ctx.effect(() => () => shutdown.abort())

  const send = (session: string, record: DshRecord): void => {
    if (MAPPED.has(record.type)) void driver.record.asEvent(session, record)
  }
  // Resuming repairs what a crash cut off, and dsh announces none of those records.
  const catchUp = (records: readonly DshRecord[]): void => {
    if (!resumed) return
    const { session, sent } = resumed
    resumed = undefined
    for (const record of records) if (record.seq > sent) send(session, record)
  }
  ctx.on('session/event', (session, record) => {
    if (session.id === resumed?.session) catchUp(session.events.filter(({ seq }) => seq < record.seq))
    send(session.id, record)
  })

  const sync = async (): Promise<void> => {
    await Promise.all(ctx.agents.list().map(({ session }) => ctx.sessions.flush(session)))
  }

  const methods: PluginMethods = {
    async loaded() {
      await allRowsActive(ctx)
      provideAnswers(ctx, (question) => driver.ask(question))
      // For resolve-cache.ts.
      process.emit('troupe:booted' as never)
      onBooted()
      return [...ctx.get('loader').entries()].map(({ options }) => options.id)
    },
    async open({ session, cwd, resumeAfter }) {
      const { provider, model } = ctx.agentDefaultModel.currentSelection()
      const agentOptions = { provider, model }
      if (resumeAfter === undefined) {
        handle = await ctx.agents.create({ sessionId: session, meta: { cwd }, agentOptions })
        agent = handle.agent
        return
      }
      resumed = { session, sent: resumeAfter }
      handle = await ctx.agents.resume({ resumeSessionId: session, agentOptions })
      agent = handle.agent
      catchUp(agent.session.events)
    },
    async close() {
      await handle.dispose()
      if (ctx.agents.list().length > 0) throw new Error('dsh has a session that only the plugin that made it can end.')
    },
    prompt(text) {
      agent.followup({ id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } })
    },
    async callTool(name, args) {
      const call = { callId: randomUUID(), name, arguments: args, agent, signal: shutdown.signal }
      const { isError, content, value, error } = await ctx.tools.execute(call)
      return { text: textOf(content), isError, details: isError ? error : value }
    },
    async idle(sessions) {
      await Promise.all((sessions === 'all' ? ctx.agents.list() : [agent]).map((each) => each.whenIdle()))
      await sync()
    },
    sync,
    answerPermission: holdApprovals(ctx),
    tools: () => ctx.tools.schemas(agent),
    skills: async (cwd) => (await ctx.get('skills')?.list({ cwd })) ?? [],
    commands: () => [...(ctx.get('commands')?.list(agent) ?? [])],
    async command(line) {
      const { result } = (await ctx.get('commands')?.execute(agent, line, [], shutdown.signal)) ?? {}
      if (result?.kind !== 'success') throw new Error(result?.text ?? `dsh has no command for ${line}.`)
      return result.text ?? ''
    },
    web() {
      const port = ctx.get('webServer')?.port
      return port === undefined ? undefined : { port, modules: ctx.get('clientModules')?.graph().entries ?? [] }
    },
    async compact() {
      const compaction = ctx.get('compaction')
      if (!compaction) throw new Error("This profile has no compaction. Use 'lean' or 'stock'.")
      if (!(await compaction.compactNow(agent, shutdown.signal))) throw new Error('dsh found nothing to compact.')
    },
    async interrupt() {
      // fetch() gives the reason of an abort a `stack` if it can, and dsh then fails to log the end of the turn.
      agent.cancel(Object.freeze({ kind: 'user' }))
    },
  }
  const driver = connectToDriver<AdapterMethods>({ methods, native: (): DshNative => ({ ctx, agent }) })
  forwardLog(ctx)
  const onBooted = watchPluginErrors(ctx)
}
