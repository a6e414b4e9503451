import { mkdir } from 'node:fs/promises'
import type { LlmRequest } from '../../mock-llm/index.ts'
import { poll } from '../base/poll.ts'
import { withPreloads } from '../base/preload.ts'
import type { Connection } from '../core/host.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { guardNetwork } from '../core/network.ts'
import type { EventInit } from '../events/types.ts'
import type { Exit } from '../process/exit.ts'
import { watchProcess } from '../process/foreign.ts'
import type { Env } from '../sandbox/env.ts'
import { followBoot } from './activity.ts'
import { followConversations } from './conversations.ts'
import { LAUNCH_VARIABLE, launchEnv } from './environment.ts'
import { openModelPort } from './model-port.ts'
import { excuseForExit } from './stop.ts'
import { adapterOf, type Run, type Worker } from './worker.ts'

interface StartOptions {
  callersEnv: Env
  launchDir: string
  /** The launch can only be the presumed worker's. */
  isKnown: boolean
  /** Says which worker it is, by its first model request. */
  choose(request: LlmRequest): Worker | undefined
  readExit(): Promise<Exit | undefined>
}

interface Program {
  commandLine: string[]
  env: Record<string, string>
}

/** Follows a shim's process as a launch. `program` is what the shim has to execute. */
export function startRun(
  troupe: TroupeInternals,
  known: Omit<Run, 'launch' | 'events' | 'requests' | 'early'>,
  options: StartOptions,
): { run: Run; program: Promise<Program> } {
  const launch = known.presumed.createLaunch()
  const run: Run = { ...known, launch, early: [], ...followConversations(known.presumed, () => run) }
  const unsubscribe = troupe.timeline.subscribe((event) => {
    const isTraffic = event.type === 'llm.request' || event.type === 'llm.response'
    if (isTraffic && event.agent === run.worker?.name && launch.owns(event)) run.events.onTraffic(event)
  })
  // Cleanups run in reverse order, so this one sees the responses that closing the port cuts short.
  launch.context().defer(() => run.events.finish().finally(unsubscribe))
  const program = troupe.sandbox.track(prepare(troupe, run, options))
  const watched = watchProcess(run.row, troupe.sandbox.signal, options.readExit)
  launch.follow({ ...watched, exited: watched.exited.finally(() => program.catch(() => {})) })
  // Listing processes may fail, which the end of the test reports.
  if (run.isTask) launch.booted = followBoot(troupe, run).catch(() => {})
  return { run, program }
}

async function prepare(troupe: TroupeInternals, run: Run, options: StartOptions): Promise<Program> {
  const { id, presumed, launch, facts, isTask, isInteractive, events, requests } = run
  const { callersEnv, launchDir, isKnown, choose } = options
  const { defer, ...shared } = launch.context()
  const emit = (event: EventInit): void => void (run.worker ? launch.emit(event) : run.early.push(event))
  // The errors of a launch that ends before its first model request count all the same.
  defer(() => {
    for (const event of run.early.splice(0)) if (event.type === 'error') launch.emit(event)
  })
  const port = await openModelPort({
    host: presumed.options.host,
    sessionOf: (body) => requests.claim(body) ?? id,
    current: () => run.worker?.llm,
    choose: (first) => {
      const worker = choose(first)
      if (worker && !run.worker) assign(run, worker)
      return worker?.llm
    },
    onRequest: (index) => launch.requests?.add(index),
  })
  defer(port.close)
  const proxyUrl = isKnown && !isInteractive ? shared.proxyUrl : await guardLaunch(troupe, run)
  // The caller chooses the model, also in live mode.
  const context = { ...shared, defer, emit, cwd: facts.cwd, llmUrl: port.url, proxyUrl, model: undefined }
  const envWith = (adapters?: Env): Record<string, string> => launchEnv(id, callersEnv, context, adapters)
  await mkdir(launchDir, { recursive: true })
  const lineageEnv = { [LAUNCH_VARIABLE]: id, PATH: callersEnv.PATH }
  const given = { ...context, args: facts.args, env: envWith(), isTask, isInteractive, lineageEnv, launchDir }
  const { command, args, env, readLog, editEvent, pendingWork, troupeEvidence, lastCheck } =
    await adapterOf(presumed).prepare(given)
  if (lastCheck) defer(lastCheck)
  Object.assign(run, { readLog, editEvent, pendingWork, troupeEvidence })
  const connection: Connection = {
    get session() {
      return events.sessions[0] ?? ''
    },
    // Whether it is about to open a turn is for the extension's `untilAtRest` to say.
    idle: async () =>
      void (await poll(() => launch.frozen || (run.waitsOn && !events.isInTurn()), { signal: launch.signal })),
    sync: () => events.sync(),
    async lastCheck() {
      await lastCheck?.()
      connection.isUsualExit = excuseForExit(troupe, run)
    },
    isUsualExit: () => true,
  }
  launch.connect(connection)
  if (isKnown) assign(run, presumed)
  const all = context.instrument(envWith(env))
  if (run.waitsOn === 'stdin' && !isInteractive)
    all.NODE_OPTIONS = withPreloads(
      all.NODE_OPTIONS,
      [requests.follow(context, id, run.row.pid, launchDir)],
      context.home,
    )
  return { commandLine: [command, ...args], env: all }
}

function assign(run: Run, worker: Worker): void {
  const { args, cwd } = run.facts
  run.worker = worker
  worker.context = { ...worker.context, cwd }
  worker.adopt(run.launch, { args, cwd })
  for (const event of run.early.splice(0)) run.launch.emit(event)
}

// The rules are read at each refusal, so they are those of the worker that the launch has turned out to be.
function guardLaunch(troupe: TroupeInternals, run: Run): Promise<string> {
  const worker = (): Worker => run.worker ?? run.presumed
  const ofTui = run.isInteractive ? adapterOf(run.presumed).tuiAddresses : []
  return guardNetwork(troupe, {
    kind: 'agent',
    harmlessAddresses: [...(worker().options.host.harmlessAddresses ?? []), ...(ofTui ?? [])],
    get name() {
      return worker().name
    },
    get allowRefusedNetwork() {
      return worker().options.allowRefusedNetwork
    },
  })
}
