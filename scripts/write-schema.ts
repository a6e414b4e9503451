// Run after a change to the format of script files, then format schema/.
import { writeFileSync } from 'node:fs'
import { toJsonSchema } from '../mock-llm/file/schema.ts'
import { VERSION } from '../mock-llm/file/version.ts'

const file = new URL(`../schema/script.v${VERSION}.json`, import.meta.url)
writeFileSync(file, `${JSON.stringify(toJsonSchema(), null, 2)}\n`)
