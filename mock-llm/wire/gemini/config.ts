import type { LlmRequest } from '../../conversation/request.ts'
import type { Demands } from '../format.ts'
import type { Json } from '../live.ts'

/** Follows a path of fields, each of which the provider takes in camel case or in snake case. */
export function fieldOf(value: Json, ...path: string[]): Json {
  return path.reduce((at, name) => at?.[name] ?? at?.[name.replace(/[A-Z]/g, '_$&').toLowerCase()], value)
}

export function demandsOf({ params }: LlmRequest): Demands {
  const calling = fieldOf(params, 'toolConfig', 'functionCallingConfig')
  const config = fieldOf(params, 'generationConfig')
  const names = [fieldOf(calling, 'allowedFunctionNames') ?? []].flat()
  const modalities = [fieldOf(config, 'responseModalities') ?? []].flat().map((each) => String(each).toLowerCase())
  return {
    call: /^any$/i.test(calling?.mode),
    names: names.length > 0 ? names : undefined,
    json: fieldOf(config, 'responseMimeType') === 'application/json',
    stops: [fieldOf(config, 'stopSequences')].flat(),
    // A model that may answer with text need not add a picture.
    media: modalities.includes('text') ? undefined : modalities[0],
  }
}
