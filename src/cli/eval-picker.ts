import { autocomplete, cancel, intro, isCancel, log, outro, select, text } from '@clack/prompts'
import { escapeControls } from '../base/escape-controls.ts'
import { messageOf } from '../base/values.ts'
import { listModels } from '../features/evals/models.ts'
import { requireLive } from '../features/live/endpoint.ts'
import { EFFORTS } from '../features/live/options.ts'
import { PROVIDER_NAMES } from '../features/live/providers.ts'
import { HOST_NAMES } from '../hosts/list.ts'
import type { EvalFlags } from './eval-flags.ts'
import { hasAddress } from './eval-models.ts'

/** Asks for what the flags leave open. */
export async function pick(given: EvalFlags, evalNames: readonly string[]): Promise<EvalFlags> {
  const flags = { ...given }
  intro('troupe eval')
  if (flags.script === undefined) {
    if (!hasAddress(flags)) flags.provider = await choose('Which provider?', PROVIDER_NAMES)
    requireLive(flags)
  }
  flags.harness ??= await choose('Which harness?', HOST_NAMES)
  if (flags.script === undefined) flags.model ??= await askModel(flags)
  flags.eval ??= await choose('Which eval?', ['all', ...evalNames])
  flags.integration ??=
    (await choose('Judge it by what?', ['its own report (cheap)', 'what it does'])) === 'what it does'
  if (flags.integration && flags.effort === undefined) {
    const effort = await choose('How much effort?', ['default', ...EFFORTS])
    if (effort !== 'default') flags.effort = effort
  }
  outro('Running')
  return flags
}

async function askModel(flags: EvalFlags): Promise<string> {
  const message = 'Which model?'
  const list = await listModels(flags, flags.refresh).catch((error) => log.warn(escapeControls(messageOf(error))))
  const required = (value: unknown): string | undefined => (value ? undefined : 'Name a model.')
  if (!list) return answered(await text({ message, validate: required })).trim()
  const options = list.models.map((value) => ({ value, label: escapeControls(value) }))
  return answered(await autocomplete({ message, options, maxItems: 10, validate: required }))
}

async function choose<const Choice extends string>(message: string, choices: readonly Choice[]): Promise<Choice> {
  return answered(await select<string>({ message, options: choices.map((value) => ({ value })) })) as Choice
}

function answered(answer: string | symbol): string {
  if (!isCancel(answer)) return answer as string
  cancel('Nothing was run.')
  process.exit(130)
}
