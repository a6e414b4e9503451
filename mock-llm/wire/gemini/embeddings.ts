import { embed } from '../embeddings.ts'
import { asArray, asRecord } from '../malformed.ts'
import { fieldOf } from './config.ts'

export function embedBatch(body: unknown): object[] {
  const requests = asArray(asRecord(body, 'the body').requests, 'requests')
  return requests.map((request, index) => embedOne(request, `requests[${index}]`))
}

export function embedOne(request: unknown, field: string): object {
  const { parts } = asRecord(asRecord(request, field).content, `${field}.content`)
  const text = asArray(parts, `${field}.content.parts`)
    .map((part) => fieldOf(part, 'text') ?? JSON.stringify(part))
    .join('\n')
  const dimensions =
    fieldOf(request, 'outputDimensionality') ?? fieldOf(request, 'embedContentConfig', 'outputDimensionality')
  return { values: [...embed(text, dimensions ?? 3072)] }
}
