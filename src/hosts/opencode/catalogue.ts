// opencode spends 40% of a test on its built-in catalogue of providers and models, which the mock does not need.
import { join } from 'node:path'
import { isOn } from '../../base/switches.ts'
import { isRecord } from '../../base/values.ts'
import type { AgentContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { writeFiles } from '../../sandbox/files.ts'
import { NO_TUNING } from '../kit/tuning/compile-cache.ts'
import { CATALOGUE_GUESSED } from './inside/protocol.ts'

const FILE = 'no-models.json'
/** These bring config or credentials that we do not see, and a provider's key alone turns that provider on. */
const PROVIDER_VARIABLE =
  /^OPENCODE_(CONFIG|AUTH|MODELS|DB|TEST_MANAGED)|^OPENCODE_DISABLE_(PROJECT_CONFIG|MODELS_FETCH|DEFAULT_PLUGINS|FREE_MODELS)$|^XDG_(DATA|CACHE)_HOME$|^(AWS|AZURE|GOOGLE)_|(KEY|TOKEN|_PAT)$/

/** The variables that give opencode an empty catalogue, or none if the test may need the real one. */
export async function catalogueEnv(context: AgentContext, config: unknown, wanted?: boolean): Promise<Env> {
  if (wanted ?? (isOn(NO_TUNING) || mayUseCatalogue(config, context.userEnv))) return {}
  await writeFiles(context.dir, { [FILE]: '{}' })
  return { OPENCODE_MODELS_PATH: join(context.dir, FILE), ...(wanted === undefined && { [CATALOGUE_GUESSED]: '1' }) }
}

export function mayUseCatalogue(config: unknown, env: Env = {}): boolean {
  return namesOtherProvider(config) || Object.keys(env).some((name) => PROVIDER_VARIABLE.test(name))
}

function namesOtherProvider(config: unknown): boolean {
  if (Array.isArray(config)) return config.some(namesOtherProvider)
  if (!isRecord(config)) return false
  return Object.entries(config).some(
    ([key, value]) => providersIn(key, value).some((id) => id !== 'mock') || namesOtherProvider(value),
  )
}

function providersIn(key: string, value: unknown): unknown[] {
  if (/^providers?$/.test(key) && isRecord(value)) return Object.keys(value)
  if (key === 'enabled_providers' || key === 'providerID') return [value].flat()
  if (/^(small_)?model$/.test(key) && typeof value === 'string') return [value.split('/')[0]]
  // opencode loads these plugins by itself, so we do not see what they use. A leading `-` only removes one.
  if (/^plugins?$/.test(key) && Array.isArray(value)) return value.filter((entry) => !String(entry).startsWith('-'))
  return []
}
