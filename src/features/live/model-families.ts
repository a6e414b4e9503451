// What the makers document about their models, by the ids that their own APIs use. A gateway's `maker/model` is left alone.

/** Claude before Opus 4.5 and Sonnet 4.6, and the GPT and Gemini models that do not reason. */
export function hasNoEffort(model: string): boolean {
  return /^(claude-(3|haiku-4|sonnet-4-(0|5|2025)|opus-4-(0|1|2025))|gpt-[34]|gemini-(1|2\.0))/.test(model)
}

/** gpt-5.4 and later. */
export function needsResponsesToReason(model: string): boolean {
  return /^gpt-(5\.([4-9]|\d\d)|[6-9])/.test(model)
}

/** Opus 4.7, Sonnet 5 and later, which take neither a budget for thinking nor settings for sampling. */
export function thinksAdaptivelyOnly(model: string): boolean {
  return /^claude-(opus-4-[7-9]|[a-z]+-[5-9])/.test(model)
}

/** Gemini 3 and later, and the aliases that stand for the newest models. */
export function needsThoughtSignatures(model: string): boolean {
  return /^gemini-([3-9]|.*-latest)/.test(model)
}
