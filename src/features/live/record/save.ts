import { randomUUID } from 'node:crypto'
import { constants, copyFile, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, extname, join } from 'node:path'
import { Document, parse, visit } from 'yaml'
import { loadScript } from '../../../../mock-llm/index.ts'
import { isScriptPath } from '../../../../mock-llm/internal.ts'
import { messageOf } from '../../../base/values.ts'
import type { ScriptFile } from './script.ts'

/** Throws if a file of this name is there and is not a script. */
export async function checkReplaceable(file: string): Promise<void> {
  if (!(await readFile(file, 'utf8').catch(unlessAbsent))?.trim()) return
  await loadScript(file).catch((cause: unknown) => {
    throw new Error(
      `${file} would be overwritten, and it is not a script. Name another file, or delete this one first.\n${messageOf(cause)}`,
      { cause },
    )
  })
}

/**
 * Replaces a script in one step, and only with one that loads. The old one is kept as a backup, unless `keepPrevious` is
 * off and it is a recording that nobody has edited.
 */
export async function saveScript(file: string, script: ScriptFile, { keepPrevious = true } = {}): Promise<void> {
  if (!isScriptPath(file)) throw new Error(`A script file's name ends in .json, .yaml or .yml, got '${file}'.`)
  await checkReplaceable(file)
  const text = toText(file, script)
  const draft = join(dirname(file), `.${basename(file)}.${randomUUID()}${extname(file)}`)
  try {
    await mkdir(dirname(file), { recursive: true })
    await writeFile(draft, text)
    await loadScript(draft)
    if (keepPrevious || !(await isUneditedRecording(file)))
      await copyFile(file, `${file}.${Date.now()}.bak`, constants.COPYFILE_EXCL).catch(unlessAbsent)
    await rename(draft, file)
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {})
    throw new Error(`Cannot save the script ${file}, which is left as it was: ${messageOf(cause)}`, { cause })
  }
}

// A recording has the provider's token counts, and is laid out exactly as it would be written again.
async function isUneditedRecording(file: string): Promise<boolean> {
  const text = (await readFile(file, 'utf8').catch(unlessAbsent))?.replaceAll('\r\n', '\n')
  if (!text) return false
  const script: ScriptFile = parse(text)
  return text === toText(file, script) && JSON.stringify(script).includes('"usage":{')
}

function toText(file: string, script: ScriptFile): string {
  return /\.json$/i.test(file) ? `${JSON.stringify(script, undefined, 2)}\n` : toYaml(script)
}

function toYaml(script: ScriptFile): string {
  const document = new Document(script, { aliasDuplicateObjects: false })
  // Without quotes, an argument of this name would be read as a merge.
  visit(document, {
    Scalar(_key, node) {
      if (node.value === '<<') node.type = 'QUOTE_DOUBLE'
    },
  })
  return document.toString({ lineWidth: 0 })
}

function unlessAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error
  return undefined
}
