import { randomUUID } from 'node:crypto'
import { relative } from 'node:path'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import { formatValue } from '../../base/format.ts'
import { messageOf } from '../../base/values.ts'
import type { LiveOptions } from '../../core/live-options.ts'
import type { Agent, AgentOptions } from '../../core/types.ts'
import { cacheDir } from '../../hosts/install/program.ts'
import type { KnownHost } from '../../hosts/known-host.ts'
import { Redactor } from '../../sandbox/redact.ts'
import { findKey } from '../live/endpoint.ts'
import type { CheckedLiveOptions } from '../live/options.ts'
import { totalsOf } from '../live/totals.ts'
import { openTroupe } from '../open-troupe.ts'
import { extractEvents } from './extract.ts'
import type { GoldenResult } from './goldens.ts'
import { judgeRun } from './judge.ts'
import { DEFAULT_TIMEOUT, play, type RunContext } from './play.ts'
import { findProvenanceProblems, isScriptedReply } from './provenance.ts'
import type { EvalResult } from './result.ts'
import { envHidingRepository, findRepositoryLeak, repositoryOf } from './secrecy.ts'
import { selfReportPrompt } from './self-report.ts'
import { openToolbox } from './toolbox.ts'
import type { Eval, Transcript } from './types.ts'

export interface RunOptions {
  harness: KnownHost
  live: LiveOptions
  integration: boolean
  /** A script file that answers in place of the model. Such a run never passes. */
  script?: string
}

/** One run in a scratch home of its own. Whatever goes wrong in it is a failure in the result, which holds no key. */
export async function runEval(definition: Eval, run: RunOptions, goldens: GoldenResult[]): Promise<EvalResult> {
  const { harness, live, integration, script } = run
  const { name, agent = 'agent', timeout = DEFAULT_TIMEOUT, files } = definition
  const started = new Date()
  const repository = repositoryOf(process.cwd())
  const toolbox = openToolbox(definition)
  const troupe = await openTroupe({ timeout }, { title: `eval ${name}`, id: randomUUID(), root: process.cwd() })
  const transcript: Transcript = { events: [], responses: [], collaborators: new Set() }
  const problems = new Set<string>()
  const requestsSoFar = (): LlmRequest[] =>
    troupe.events.flatMap((event) => (event.type === 'llm.request' && event.agent === agent ? [event.request] : []))
  try {
    const options: Omit<AgentOptions, 'host'> = {
      ...(script === undefined
        ? {
            live: {
              ...live,
              reportsOverrun: true,
              checkRequest: (request) => findRepositoryLeak(request, repository),
            } as CheckedLiveOptions,
          }
        : { script, allowUnusedSteps: true }),
      cwd: 'work',
      files,
      env: envHidingRepository(troupe.home, repository),
      // A request to an outside address is still refused. The contract decides whether trying one is a failure.
      allowRefusedNetwork: true,
    }
    const context = { definition, troupe, harness, options, transcript }
    await (integration ? play(context, toolbox) : askForReport(context))
    const end = integration ? { state: toolbox.state, said: transcript.responses.at(-1) ?? '' } : undefined
    const finished = { events: transcript.events, requests: requestsSoFar(), toolPrefix: harness.toolPrefix ?? '', end }
    for (const failure of judgeRun(definition, finished)) problems.add(failure)
  } catch (error) {
    problems.add(messageOf(error))
  }
  await troupe.finish(problems.size > 0 ? 'failed' : 'passed').catch((error) => problems.add(messageOf(error)))

  const requests = requestsSoFar()
  const failures = [...findProvenanceProblems(requests, live.model), ...problems]
  troupe.noteFailures(failures.map((message) => ({ message })))
  const result: EvalResult = {
    version: 1,
    eval: name,
    harness: harness.program.name,
    model: live.model,
    effort: live.effort,
    params: live.params,
    selfReported: !integration,
    verdict: failures.length > 0 ? 'fail' : 'pass',
    failures,
    rawResponse: transcript.responses.join('\n\n'),
    events: transcript.events,
    state: integration ? toolbox.state : undefined,
    goldens,
    timing: { startedAt: started.toISOString(), durationMs: Date.now() - started.getTime() },
    cost: totalsOf(requests.map(({ outcome }) => outcome)),
    simulated: { agent: requests.some(isScriptedReply), collaborators: [...transcript.collaborators] },
    trace: tracePath(troupe.endTrace(failures.length > 0 ? 'failed' : 'passed')?.dir),
  }
  const redactor = new Redactor({ '<cache>': cacheDir(), '<home>': troupe.home })
  redactor.learn({ API_KEY: findKey(live) })
  return JSON.parse(redactor.json({ ...result, state: toJsonValue(result.state) }))
}

async function askForReport({ definition, troupe, harness, options, transcript }: RunContext): Promise<void> {
  const { agent: name = 'agent' } = definition
  const agents = await troupe.spawn({ [name]: { ...options, host: await harness.create(), permissions: 'deny' } })
  const { text } = await (agents[name] as Agent).prompt(selfReportPrompt(definition))
  transcript.responses.push(text)
  transcript.events.push(...extractEvents(text))
}

const tracePath = (dir: string | undefined): string | undefined => dir && relative('.', dir)

// The run has been paid for, so its result is written even if the state cannot be turned into JSON.
function toJsonValue(state: unknown): unknown {
  try {
    const plain = (_: string, item: unknown): unknown => (item instanceof Set || item instanceof Map ? [...item] : item)
    return state === undefined ? undefined : JSON.parse(JSON.stringify(state, plain))
  } catch {
    return formatValue(state)
  }
}
