// What providers refuse in the JSON Schema of a tool. Each check gives the reason, or nothing.
import { isRecord, show } from '../../src/base/values.ts'

export type Schema = Readonly<Record<string, unknown>>

const TYPES: readonly unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']
const HOLD_MAPS = ['properties', 'patternProperties', '$defs', 'definitions']
const HOLD_SCHEMAS = ['items', 'prefixItems', 'additionalProperties', 'anyOf', 'any_of', 'oneOf', 'allOf', 'not']

/** Runs a check on a schema and on each schema inside it, and says where the first flaw is. */
export function findAnywhere(root: Schema, check: (schema: Schema) => string | undefined): string | undefined {
  const places: [string, unknown][] = [['parameters', root]]
  for (const [path, schema] of places) {
    if (!isRecord(schema)) continue
    const flaw = check(schema)
    if (flaw) return `At ${path}: ${flaw}`
    for (const [key, value] of Object.entries(schema)) {
      const holdsSeveral = HOLD_MAPS.includes(key) || (HOLD_SCHEMAS.includes(key) && Array.isArray(value))
      if (holdsSeveral)
        for (const [name, each] of Object.entries(value ?? {})) places.push([`${path}.${key}.${name}`, each])
      else if (HOLD_SCHEMAS.includes(key)) places.push([`${path}.${key}`, value])
    }
  }
  return undefined
}

export function findAtTop(schema: Schema, keywords: readonly string[]): string | undefined {
  const found = keywords.find((keyword) => keyword in schema)
  return found && `Its parameters must not have ${found} at the top level. Move it into a property.`
}

/** The mistakes that hand-written schemas most often have, and that no draft of JSON Schema since the fourth allows. */
export function checkKeywords({ type = [], required = [] }: Schema): string | undefined {
  if (![type].flat().every((each) => TYPES.includes(each))) return `${show(type)} is no type of JSON Schema.`
  return Array.isArray(required) ? undefined : 'required must be a list of names, beside the properties.'
}

export function checkItems({ type, items }: Schema): string | undefined {
  const isArray = [type].flat().some((each) => each === 'array' || each === 'ARRAY')
  return isArray && items === undefined ? 'an array must have items.' : undefined
}

/** Both of OpenAI's formats have these rules. */
export function checkOpenAiSchema(schema: Schema): string | undefined {
  return (
    findAtTop(schema, ['oneOf', 'anyOf', 'allOf', 'enum', 'not']) ??
    findAnywhere(schema, (each) => checkKeywords(each) ?? checkItems(each))
  )
}
