import { loadScript } from '../../mock-llm/index.ts'
import { findEvals } from '../features/evals/find.ts'
import { runGoldens } from '../features/evals/goldens.ts'
import { listModels } from '../features/evals/models.ts'
import { type EvalResult, writeResult } from '../features/evals/result.ts'
import { type RunOptions, runEval } from '../features/evals/run.ts'
import type { Eval } from '../features/evals/types.ts'
import { Budget, isAboutBudget } from '../features/live/budget.ts'
import { requireLive, whyUnavailable } from '../features/live/endpoint.ts'
import { openLedger } from '../features/live/ledger.ts'
import { checkLive } from '../features/live/options.ts'
import { whyHostCannotWork } from '../features/live/pairing.ts'
import { loadPricer } from '../features/live/prices.ts'
import { PROVIDER_NAMES } from '../features/live/providers.ts'
import { locate } from '../hosts/install/program.ts'
import { findHosts, HOST_NAMES } from '../hosts/list.ts'
import type { EvalFlags } from './eval-flags.ts'
import { hasAddress, printModels } from './eval-models.ts'
import { reportGoldens, reportRate, reportRun } from './eval-report.ts'

/** Resolves with whether everything passed. */
export async function evaluate(paths: readonly string[], given: EvalFlags): Promise<boolean> {
  if (given.listModels) return printModels(given).then(() => true)
  const isComplete = given.goldens || (given.harness !== undefined && (given.model ?? given.script) !== undefined)
  if (!isComplete && !(process.stdin.isTTY && process.stdout.isTTY)) {
    throw new Error(
      `There is no terminal to ask in, so pass --harness <host> (${HOST_NAMES.join(', ')}) and --model <id>.\n` +
        'Optional: --eval <name>|all, --integration, --effort, --repeat. See also --list-models and --help.',
    )
  }
  const found = await findEvals(paths.length > 0 ? paths : ['.'])
  const names = found.map(({ name }) => name)
  const flags = isComplete ? given : await (await import('./eval-picker.ts')).pick(given, names)
  const chosen = found.filter(({ name }) => [name, 'all'].includes(flags.eval ?? 'all'))
  if (chosen.length === 0) throw new Error(`There is no eval '${flags.eval}'. Use all, or one of: ${names.join(', ')}.`)

  if (!flags.goldens && !flags.integration) chosen.forEach(requireSteps)
  const options = flags.goldens ? undefined : await prepare(flags)
  if (options && given.refresh && given.model) await listModels(options.live, true)
  let pass = true
  for (const definition of chosen) pass = (await runOne(definition, options, flags.repeat)) && pass
  return pass && !(flags.goldens && failsForLackOfGoldens(chosen))
}

function failsForLackOfGoldens(chosen: readonly Eval[]): boolean {
  if (chosen.some(({ goldens = [] }) => goldens.length > 0)) return false
  console.error('--goldens found no golden case, so it checked nothing.')
  return true
}

// A self-report run has no state to check, so a contract with only an outcome would always pass.
function requireSteps({ name, contract: { steps = [], never = [] } }: Eval): void {
  if (steps.length + never.length > 0) return
  throw new Error(
    `The contract of '${name}' has only an outcome, which a self-report cannot show. Add --integration, or choose another --eval.`,
  )
}

/** Checks the flags, the key and the host before a host boots or any money is spent. */
async function prepare(flags: EvalFlags): Promise<RunOptions> {
  const { model = 'script', provider, baseUrl, effort, params, budget, prices, script, integration = false } = flags
  const [host, ...others] = findHosts([flags.harness as string])
  if (!host || others.length > 0)
    throw new Error(`Name a version: --harness ${flags.harness}-v1 or ${flags.harness}-v2.`)
  const live = { model, provider, baseUrl, effort, params, budget, prices }
  checkLive('troupe eval', live)
  if (script !== undefined) await loadScript(script)
  else if (hasAddress(live)) requireLive(live)
  else {
    const ask = `The id '${model}' does not say who serves it. Add --provider (${PROVIDER_NAMES.join(', ')}) or --base-url.`
    throw new Error([whyUnavailable(live), ask].filter(Boolean).join('\n'))
  }
  if (
    script === undefined &&
    new Budget(await openLedger(), budget).isGiven &&
    (await loadPricer(live))({ input: 1, output: 1 }) === undefined
  ) {
    throw new Error(
      `There is a budget, but no known price for '${model}'. Add --prices <in,out>, in US dollars for a million tokens.`,
    )
  }
  const support = script === undefined ? (await host.create()).live : undefined
  const reason = support && whyHostCannotWork(support, live)
  if (reason) throw new Error(`${host.program.name} cannot run on ${model}. ${reason}`)
  locate(host.program)
  return { harness: host, live, integration, script }
}

async function runOne(definition: Eval, options: RunOptions | undefined, repeat = 1): Promise<boolean> {
  const goldens = runGoldens(definition)
  reportGoldens(definition.name, goldens, !options)
  // A contract that lets a known failure through is not worth paying a model for.
  const isSound = goldens.every(({ pass }) => pass)
  if (!options || !isSound) return isSound
  const results: EvalResult[] = []
  const budget = options.script === undefined ? new Budget(await openLedger(), options.live.budget) : undefined
  try {
    while (results.length < repeat) {
      budget?.check()
      const result = await runEval(definition, options, goldens)
      reportRun(result, writeResult('eval-results', result))
      // A run that the budget has cut short must not count against the model's pass rate.
      if (result.failures.some(isAboutBudget)) budget?.check()
      results.push(result)
      budget?.checkOverrun()
    }
  } finally {
    reportRate(results)
  }
  return results.every(({ verdict }) => verdict === 'pass')
}
