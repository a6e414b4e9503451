import { randomUUID } from 'node:crypto'
import { constants, copyFile, mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, extname, join } from 'node:path'
import { Document, visit } from 'yaml'
import { loadScript } from '../../../../mock-llm/index.ts'
import { isScriptPath } from '../../../../mock-llm/internal.ts'
import { messageOf } from '../../../base/values.ts'
import type { ScriptFile } from './script.ts'

/** Replaces the file in one step, and only with a script that loads. */
export async function saveScript(file: string, script: ScriptFile, { keepPrevious = true } = {}): Promise<void> {
  if (!isScriptPath(file)) throw new Error(`A script file's name ends in .json, .yaml or .yml, got '${file}'.`)
  const text = /\.json$/i.test(file) ? `${JSON.stringify(script, undefined, 2)}\n` : toYaml(script)
  const draft = join(dirname(file), `.${basename(file)}.${randomUUID()}${extname(file)}`)
  try {
    await mkdir(dirname(file), { recursive: true })
    await writeFile(draft, text)
    await loadScript(draft)
    if (keepPrevious) await copyFile(file, `${file}.${Date.now()}.bak`, constants.COPYFILE_EXCL).catch(unlessAbsent)
    await rename(draft, file)
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {})
    throw new Error(`Cannot save the script ${file}, which is left as it was: ${messageOf(cause)}`, { cause })
  }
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

function unlessAbsent(error: NodeJS.ErrnoException): void {
  if (error.code !== 'ENOENT') throw error
}
