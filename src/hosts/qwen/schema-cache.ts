// Runs inside Qwen Code, which compiles the schema of each of its tools for each session, only to see whether it is
// valid. That is most of a first turn. The answer depends on the schema alone, so this remembers the valid ones.
import { createHash } from 'node:crypto'
import { existsSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

export interface SchemaCacheSettings {
  /** The module of Qwen Code's that checks schemas. */
  module: string
  /** Has an empty file for each valid schema. */
  dir: string
}

/** The check prints a warning for some tuples. */
const TUPLE = /"items":\[|"prefixItems":/

const given = process.env.TROUPE_SCHEMA_CACHE
delete process.env.TROUPE_SCHEMA_CACHE
if (given) remember(JSON.parse(given))

function remember({ module, dir }: SchemaCacheSettings): void {
  const { SchemaValidator } = createRequire(import.meta.url)(module)
  const check: (schema: unknown) => string | null = SchemaValidator.compileStrict
  SchemaValidator.compileStrict = (schema: unknown): string | null => {
    // A misspelt keyword is an error even if its value is undefined.
    const text = JSON.stringify(schema, (_, value) => (value === undefined ? '\0undefined' : value))
    const file = join(dir, createHash('sha256').update(text).digest('hex'))
    if (existsSync(file)) return null
    const error = check(schema)
    try {
      if (error === null && !TUPLE.test(text)) writeFileSync(file, '')
    } catch {
      // The cache is read-only, or has been deleted.
    }
    return error
  }
}
