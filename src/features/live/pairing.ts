import type { FormatName, LiveOptions, LiveSupport } from '../../core/live-options.ts'
import { providerOf } from './endpoint.ts'
import { hasNoEffort, needsResponsesToReason } from './model-families.ts'
import { PROVIDER_NAMES, PROVIDERS } from './providers.ts'

/** Why a host cannot run on this model, if its adapter's declaration shows that it cannot. */
export function whyHostCannotWork({ format, providers = [] }: LiveSupport, live: LiveOptions): string | undefined {
  const provider = providerOf(live)
  const isSetUp = provider && providers.includes(provider)
  return whyRequestCannotWork(isSetUp ? (Object.keys(PROVIDERS[provider].urls)[0] as FormatName) : format, true, live)
}

/** Why a request in this format would be refused, or would not be what the options ask for. */
export function whyRequestCannotWork(format: FormatName, hasTools: boolean, live: LiveOptions): string | undefined {
  const provider = providerOf(live)
  if (!provider) return undefined
  const { urls } = PROVIDERS[provider]
  if (!urls[format]) {
    const able = PROVIDER_NAMES.filter((name) => PROVIDERS[name].urls[format])
    return (
      `The host speaks ${format}, which ${provider} does not: it speaks ${Object.keys(urls).join(' and ')}. ` +
      `Requests are not translated. Use a model of ${able.join(', ')}, or a gateway's baseUrl with no provider.`
    )
  }

  const { model, effort } = live
  if (!effort) return undefined
  if (hasNoEffort(model)) return `${model} has no setting for effort. Leave effort out.`
  if (format !== 'openai-chat') return undefined
  const fix = 'Leave effort out, or use a host that speaks'
  if (provider === 'anthropic')
    return `Anthropic ignores the effort of an openai-chat request. ${fix} anthropic-messages.`
  if (hasTools && needsResponsesToReason(model)) {
    return `${model} takes tools over openai-chat only with reasoning switched off. ${fix} openai-responses.`
  }
  return undefined
}
