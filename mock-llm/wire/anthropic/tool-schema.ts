import { show } from '../../../src/base/values.ts'
import { checkKeywords, findAnywhere, findAtTop, type Schema } from '../tool-schemas.ts'

export function checkSchema(schema: Schema): string | undefined {
  // Only the names at the top level are checked.
  const name = Object.keys(schema.properties ?? {}).find((each) => !/^[\w.-]{1,64}$/.test(each))
  if (name !== undefined)
    return `A parameter's name must have at most 64 of a-z, A-Z, 0-9, _, . and -, unlike ${show(name)}.`
  return (
    findAtTop(schema, ['oneOf', 'anyOf', 'allOf']) ??
    findAnywhere(schema, (each) => checkKeywords(each) ?? checkDraft(each))
  )
}

// These forms are from drafts before 2020-12, which is the one that Anthropic requires.
function checkDraft(schema: Schema): string | undefined {
  if (Array.isArray(schema.items)) return 'items must be one schema. Use prefixItems for a tuple.'
  const bound = ['exclusiveMinimum', 'exclusiveMaximum'].find((key) => typeof schema[key] === 'boolean')
  return bound && `${bound} must be a number.`
}
