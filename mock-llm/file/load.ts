import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { refuse } from '../../src/base/checks.ts'
import { pathText } from '../../src/base/url.ts'
import { isIntegerFrom, isRecord, messageOf, show } from '../../src/base/values.ts'
import { withPlaceholders } from '../script/placeholders.ts'
import { setRecordedModel } from '../script/recorded-model.ts'
import type { Script } from '../script/steps.ts'
import { validateScript } from '../script/validate.ts'
import { decodeSource } from './decode.ts'
import { explain, valueAt } from './explain.ts'
import { type Parsed, parseSource } from './parse.ts'
import { scriptFile } from './schema.ts'
import { VERSION } from './version.ts'

export async function readScript(path: string | URL): Promise<Script> {
  const file = pathText(path).startsWith('file:') ? fileURLToPath(pathText(path)) : path
  if (typeof file !== 'string' || !/\.(?:json|ya?ml)$/i.test(file)) {
    refuse('The script file', 'a path that ends in .json, .yaml or .yml', show(String(path), 400))
  }

  const parsed = parseSource(decodeSource(file, await readBytes(file)), /\.json$/i.test(file) ? 'json' : 'yaml')
  const version = valueAt(parsed.data, ['version'])
  if (isIntegerFrom(version, VERSION + 1)) {
    parsed.refuse(['version'], `expected ${VERSION}, but got ${version}. Upgrade agent-troupe to read this file.`)
  }

  const result = scriptFile.safeParse(parsed.data)
  if (!result.success) return explain(parsed, result.error.issues)
  const { steps, placeholders, model } = result.data
  checkAsWhole(steps, parsed)
  if (placeholders) checkPlaceholders(placeholders, parsed)
  const script = placeholders ? withPlaceholders(steps, placeholders) : steps
  if (model) setRecordedModel(script, model)
  return script
}

function checkPlaceholders(placeholders: object, parsed: Parsed): void {
  const written = JSON.stringify(valueAt(parsed.data, ['steps']))
  for (const name of Object.keys(placeholders)) {
    const refuseName = (message: string): never => parsed.refuse(['placeholders', name], message, 'key')
    if (!/^\w+$/.test(name)) refuseName(`expected a name of letters, digits and _, but got ${show(name)}.`)
    // Otherwise a misspelt use would be sent as it stands.
    if (!written.includes(`{{${name}}}`)) refuseName(`expected a step that uses {{${name}}}, but got none.`)
  }
}

async function readBytes(file: string): Promise<Uint8Array> {
  try {
    return await readFile(file)
  } catch (cause) {
    const reasons: Record<string, string> = {
      ENOENT: `does not exist. Looked for ${resolve(file)}`,
      EISDIR: 'is a folder',
    }
    const reason = reasons[(cause as NodeJS.ErrnoException).code ?? ''] ?? `cannot be read: ${messageOf(cause)}`
    throw new Error(`The script file '${file}' ${reason}.`, { cause })
  }
}

/** What a file calls the fields of a built step, and the second half of a mix's `[weight, step]`. */
const FILE_KEYS: Record<string, string> = { parts: 'reply', step: 'repeat', 1: 'step' }

/** The rules that span steps, such as that none follows an endless repeat, with their place found in the file. */
function checkAsWhole(steps: Script, parsed: Parsed): void {
  try {
    validateScript(steps, 'steps')
  } catch (error) {
    const [, place = '', message = messageOf(error)] = /^(steps\S*): (.*)$/s.exec(messageOf(error)) ?? []
    const path: PropertyKey[] = []
    for (const name of place.match(/\w+/g) ?? []) {
      const parent = valueAt(parsed.data, path)
      const key = Array.isArray(parent) ? Number(name) : isRecord(parent) && name in parent ? name : FILE_KEYS[name]
      if (key === undefined || valueAt(parent, [key]) === undefined) break
      path.push(key)
    }
    parsed.refuse(path, message)
  }
}
