import { createRequire } from 'node:module'
import { isRecord } from '../../../base/values.ts'

const BLOCK = /^---[ \t]*\n(.*?)(?<=\n)---[ \t]*(\n|$)/s
const PLAIN_FIELD = /^([\w-]+):[ \t]+([^\s"'|>].*)$/gm

/** The fields at the top of a Markdown file. Throws if they are not YAML. */
export function readFrontMatter(text: string): Record<string, unknown> {
  const [, block] = BLOCK.exec(text) ?? []
  if (block === undefined && /^---[ \t]*\n/.test(text)) throw new Error('Its front matter has no closing `---`.')
  if (block === undefined) return {}
  try {
    return parseFields(block)
  } catch (cause) {
    // Most hosts take `description: Use when: ...`, which YAML does not allow without quotes.
    try {
      return parseFields(block.replace(PLAIN_FIELD, (_, key, value) => `${key}: ${JSON.stringify(value.trimEnd())}`))
    } catch {
      throw new Error(`Its front matter is not YAML: ${(cause as Error).message.replace(/:?\n.*/s, '')}.`, { cause })
    }
  }
}

function parseFields(block: string): Record<string, unknown> {
  // Loaded here, because most tests read no such file. The line break makes line numbers those of the file.
  const { parse }: typeof import('yaml') = createRequire(import.meta.url)('yaml')
  const fields = parse(`\n${block}`, { logLevel: 'error' }) ?? {}
  if (isRecord(fields)) return fields
  throw new Error('it has no fields')
}
