import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { refuse } from '../../src/base/checks.ts'
import { decodeText } from '../../src/base/text.ts'
import { pathText } from '../../src/base/url.ts'
import { messageOf, show } from '../../src/base/values.ts'
import { withPlaceholders } from '../script/placeholders.ts'
import { setRecordedModel } from '../script/recorded-model.ts'
import type { Script } from '../script/steps.ts'
import { validateScript } from '../script/validate.ts'
import { readContents } from './contents.ts'
import { parseSource } from './parse.ts'
import { Place } from './place.ts'

export async function readScript(path: string | URL): Promise<Script> {
  const file = pathText(path).startsWith('file:') ? fileURLToPath(pathText(path)) : path
  if (typeof file !== 'string' || !/\.(?:json|ya?ml)$/i.test(file)) {
    refuse('The script file', 'a path that ends in .json, .yaml or .yml', show(String(path), 400))
  }

  const text = decodeText(await readBytes(file), file)
  const root = new Place(parseSource({ file, text }, /\.json$/i.test(file) ? 'json' : 'yaml'))
  const { steps, placeholders, model } = readContents(root)
  checkAsWhole(steps, root)
  if (placeholders) checkPlaceholders(placeholders, root)
  const script = placeholders ? withPlaceholders(steps, placeholders) : steps
  if (model) setRecordedModel(script, model)
  return script
}

function checkPlaceholders(placeholders: object, root: Place): void {
  const written = JSON.stringify(root.at('steps').value)
  for (const name of Object.keys(placeholders)) {
    const refuseName = (message: string): never => root.at('placeholders').at(name).say(message, 'key')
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
function checkAsWhole(steps: Script, root: Place): void {
  try {
    validateScript(steps, 'steps')
  } catch (error) {
    const [, path = '', message = messageOf(error)] = /^(steps\S*): (.*)$/s.exec(messageOf(error)) ?? []
    let place = root
    for (const name of path.match(/\w+/g) ?? []) {
      const key = Array.isArray(place.value) ? Number(name) : place.has(name) ? name : FILE_KEYS[name]
      if (key === undefined || place.at(key).value === undefined) break
      place = place.at(key)
    }
    place.say(message)
  }
}
