// Takes one agent through all that makes a plugin's parts run, and notes what came of each step.
import { join } from 'node:path'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import { messageOf } from '../../base/values.ts'
import type { Host } from '../../core/host.ts'
import { troupeInternals } from '../../core/internals.ts'
import type { Loaded } from '../../core/parts.ts'
import type { Agent, Troupe } from '../../core/types.ts'
import type { TroupeEvent } from '../../events/types.ts'
import type { Env } from '../../sandbox/env.ts'
import { writeFiles } from '../../sandbox/files.ts'
import { lastLines } from '../../sandbox/run.ts'
import { takes } from './hook-matchers.ts'
import { Model } from './model.ts'
import type { Part } from './subjects.ts'
import { type Call, callOfPart, callsForHooks, FILES } from './tool-calls.ts'

export interface Attempt {
  error?: string
  events: readonly TroupeEvent[]
  requests: LlmRequest[]
  subagentRequests: LlmRequest[]
  isEndless: boolean
}

export interface Observed {
  loaded?: Loaded
  /** The session's first turn. */
  first?: Attempt
  /** The use of each skill, command and subagent. */
  uses: Map<Part, Attempt>
  /** What ended the exercise before its last step. */
  failure?: string
}

const CWD = 'notes'
// A command may look for a commit, a branch and an author. It finds no remote.
const REPOSITORY = [
  'git init --quiet --initial-branch=main',
  'git config user.name Check',
  'git config user.email check@example.invalid',
  'git add .',
  'git commit --quiet --message Start',
].join(' && ')
// A plugin may fetch its packages when it starts. These make that fail at once.
export const OFFLINE = { npm_config_offline: 'true', UV_OFFLINE: '1', PIP_NO_INDEX: '1' }

interface ExerciseOptions {
  env?: Env
  /** Launches the host for each prompt, as a worker with these arguments. */
  args?(prompt: string): string[]
}

export async function exercise(
  troupe: Troupe,
  host: Host,
  parts: readonly Part[],
  { env, args }: ExerciseOptions = {},
): Promise<Observed> {
  const observed: Observed = { uses: new Map() }
  const model = new Model()
  await writeFiles(join(troupe.home, CWD), FILES)
  await troupe.run('sh', ['-c', REPOSITORY], { cwd: CWD })
  try {
    const { agent } = await troupe.spawn({
      agent: {
        host,
        script: model.script,
        cwd: CWD,
        env: { ...OFFLINE, ...env },
        allowErrors: true,
        allowRefusedNetwork: true,
        ...(args ? { spawnedBy: 'test' } : allowTools(host)),
      },
    })
    const session = { troupe, agent, model, parts, observed }
    await (args ? takeStepsAsWorker(session, args) : takeSteps(session))
  } catch (error) {
    observed.failure = reasonOf(error)
  }
  const { failure } = troupeInternals(troupe) ?? {}
  if (failure) observed.failure = reasonOf(failure.error)
  return observed
}

export function allowTools({ unsupported }: Host): { permissions?: 'allow' } {
  return unsupported?.permissions ? {} : { permissions: 'allow' }
}

interface Session {
  troupe: Troupe
  agent: Agent
  model: Model
  parts: readonly Part[]
  observed: Observed
}

async function takeSteps(session: Session): Promise<void> {
  const { agent, parts, observed } = session
  const hooks = parts.filter(({ kind }) => kind === 'hooks')
  const hasCode = parts.some(({ kind }) => kind === 'code')
  const waitsFor = (cause: string, event?: RegExp): boolean =>
    hooks.some((hook) => event?.test(hook.name) || (/^Session/.test(hook.name) && takes(hook, cause)))
  const goOn = (): Promise<unknown> => agent.prompt('Go on')

  if (parts.length > 0) observed.loaded = await agent.loaded()
  await takeFirstTurn(session, (text) => agent.prompt(text))

  // A host may refuse to compact or to clear. Its hooks for that then stay unchecked.
  if (hasCode || waitsFor('compact', /Compact|Compress/)) await attempt(session, () => agent.compact().then(goOn))
  if (hasCode || waitsFor('resume')) {
    const { error } = await attempt(session, () => agent.restart().then(goOn))
    if (error !== undefined) throw new Error(error)
  }
  if (waitsFor('clear')) await attempt(session, () => agent.clear().then(goOn))
  // These come last, because one may put the plugin into a mode of its own.
  for (const kind of ['subagents', 'commands', 'skills'] as const) {
    const loaded = parts.filter((part) => part.kind === kind && isLoaded(part, observed.loaded))
    for (const part of loaded) observed.uses.set(part, await use(session, part))
  }
  await agent.stop()
}

async function takeStepsAsWorker(session: Session, args: (prompt: string) => string[]): Promise<void> {
  const { troupe, agent, parts, observed } = session
  async function prompt(text: string): Promise<void> {
    const before = agent.events.at(-1)?.seq ?? -1
    const { code, stderr } = await troupe.run(agent.executable, args(text), { cwd: CWD, allowRefusedNetwork: true })
    await agent.waitFor((event) => event.type === 'process.exit' && event.seq > before)
    if (code !== 0) throw new Error(`The host exited with code ${code}.\n${lastLines(stderr)}`)
  }
  if (parts.some(({ kind }) => kind === 'hooks')) await takeFirstTurn(session, prompt)
  for (const part of parts.filter(({ kind }) => kind === 'subagents'))
    observed.uses.set(part, await useByModel(session, part, prompt))
  for (const part of parts.filter(({ kind }) => kind === 'commands')) {
    const use = await attempt(session, () => prompt(`/${part.name}`))
    const isUnknown = use.requests[0]?.text.trim() === `/${part.name}`
    observed.uses.set(part, isUnknown ? { ...use, error: `The model got /${part.name} as plain text.` } : use)
  }
  // Each launch has a session of its own, so any that went well shows what a first turn would.
  observed.first ??= [...observed.uses.values()].find(({ error, requests }) => !error && requests.length > 0)
  if (!observed.first) await takeFirstTurn(session, prompt)
}

async function takeFirstTurn(session: Session, prompt: (text: string) => Promise<unknown>): Promise<void> {
  const { agent, parts, observed } = session
  const calls = (request: LlmRequest): Call[] => callsForHooks(parts, request, agent.cwd)
  const first = await attempt(session, () => prompt('Tidy the notes'), calls)
  observed.first = first
  if (first.error !== undefined || first.requests.length === 0)
    throw new Error(first.error ?? 'A harmless prompt did not reach the model.')
}

export function isLoaded({ kind, name }: Part, loaded: Loaded | undefined): boolean {
  return loaded === undefined || kind === 'code' || loaded[kind].some((each) => each.name === name)
}

async function use(session: Session, part: Part): Promise<Attempt> {
  const { agent } = session
  const byModel = (): Promise<Attempt> => useByModel(session, part, (text) => agent.prompt(text))
  if (part.kind === 'subagents') return byModel()
  const byUser = await attempt(session, () => agent.invoke(part.name))
  // Some skills, and on some hosts all of them, are only for the model to load.
  return part.kind === 'skills' && byUser.requests.length === 0 && !ranSomething(byUser) ? byModel() : byUser
}

function useByModel(session: Session, part: Part, prompt: (text: string) => Promise<unknown>): Promise<Attempt> {
  const calls = (request: LlmRequest): Call[] => [callOfPart(part, request) ?? []].flat()
  return attempt(session, () => prompt('Go on'), calls)
}

function ranSomething({ events }: Attempt): boolean {
  return events.some(({ type }) => type === 'turn.start' || type === 'turn.end')
}

/** Rejects only if the agent is of no more use. */
async function attempt(
  { troupe, agent, model }: Session,
  act: () => Promise<unknown>,
  choose?: (request: LlmRequest) => Call[],
): Promise<Attempt> {
  const before = agent.events.length
  model.plan(choose)
  const error = await act().then(() => undefined, reasonOf)
  const { failure } = troupeInternals(troupe) ?? {}
  if (failure) throw failure.error
  const { requests, subagentRequests, gaveUp } = model
  return { error, events: agent.events.slice(before), requests, subagentRequests, isEndless: gaveUp }
}

/** Leaves out the evidence that only helps with a test. The last events may tell of another part's failure. */
function reasonOf(error: unknown): string {
  return messageOf(error).replace(/^(Last events|Hosts|Fix|Trace): .*(\n {16}.*)*\n?/gm, '')
}
