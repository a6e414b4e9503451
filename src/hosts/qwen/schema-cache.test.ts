import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'

const VALIDATOR = `export class SchemaValidator {
  static compileStrict(schema) { console.log('checked', schema.title); return 'typo' in schema ? 'unknown keyword' : null }
}`
const MAIN = `const { SchemaValidator } = require(process.argv[1])
for (const schema of [{ title: 'valid' }, { title: 'valid', typo: undefined }, { title: 'tuple', items: [] }])
  console.log(SchemaValidator.compileStrict(schema))`

test('a later process checks only the schemas that are invalid or may cause a warning', async () => {
  const dir = scratchDir()
  const module = join(dir, 'validator.mjs')
  writeFileSync(module, VALIDATOR)
  const args = ['--require', join(import.meta.dirname, 'schema-cache.ts'), '-e', MAIN, module]
  const env = { TROUPE_SCHEMA_CACHE: JSON.stringify({ module, dir }) }
  const run = async () => (await execa(process.execPath, args, { env, lines: true })).stdout
  const rest = ['null', 'checked valid', 'unknown keyword', 'checked tuple', 'null']

  expect(await run()).toEqual(['checked valid', ...rest])
  expect(await run()).toEqual(rest)
})
