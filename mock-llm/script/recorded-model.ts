export const PROVIDER_NAMES = ['openai', 'anthropic', 'deepseek', 'google', 'openrouter'] as const

/** A provider's model. */
export interface RealModel {
  readonly id: string
  /** Absent for a server that is known only by its address. */
  readonly provider?: (typeof PROVIDER_NAMES)[number]
}

// By step, so that the model stays with steps that are spread into a longer script.
const models = new WeakMap<object, RealModel>()

export function setRecordedModel(script: readonly object[], model: RealModel): void {
  for (const step of script) models.set(step, model)
}

/** The `model` of the script file that these steps come from. The script may not have been validated yet. */
export function recordedModelOf(script: unknown): RealModel | undefined {
  return Array.isArray(script) ? script.map((step) => models.get(step)).find(Boolean) : undefined
}
