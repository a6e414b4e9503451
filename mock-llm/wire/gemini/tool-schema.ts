import type { LlmTool } from '../../conversation/request.ts'
import { checkItems, findAnywhere, type Schema } from '../tool-schemas.ts'

const COMMON_REFUSED = [
  '$schema',
  '$ref',
  '$defs',
  'additionalProperties',
  'const',
  'exclusiveMaximum',
  'exclusiveMinimum',
  'patternProperties',
  'propertyNames',
]

/** `parameters` takes a subset of OpenAPI's schemas. `parametersJsonSchema` takes any JSON Schema. */
export function checkSchema(schema: Schema, { openApi }: LlmTool): string | undefined {
  if (!openApi) return undefined
  return findAnywhere(schema, (each) => {
    const refused = Array.isArray(each.type) ? 'a list of types' : COMMON_REFUSED.find((key) => key in each)
    return refused ? `${refused} is not allowed. Send the schema as parametersJsonSchema.` : checkItems(each)
  })
}
