import { existsSync, readdirSync, statSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { importDefault } from '../../scenario/load.ts'
import { defineEval } from './define.ts'
import type { Eval } from './types.ts'

const EVAL_FILE = /\.eval\.m?[jt]s$/
const PASSED_OVER = /^(\..*|node_modules|dist)$/

/** Loads the evals in these files and folders, sorted by name. */
export async function findEvals(paths: readonly string[]): Promise<Eval[]> {
  const files = new Set(paths.flatMap((path) => filesAt(resolve(path))))
  if (files.size === 0) throw new Error(`There is no *.eval.ts or *.eval.js file in ${paths.join(', ')}.`)
  const found = new Map<string, { file: string; definition: Eval }>()
  for (const path of files) {
    const [file, definition] = [relative('.', path), await load(path)]
    const twin = found.get(definition.name)
    if (twin) throw new Error(`${twin.file} and ${file} both define the eval '${definition.name}'. Rename one.`)
    found.set(definition.name, { file, definition })
  }
  return [...found.values()].map(({ definition }) => definition).sort((a, b) => (a.name < b.name ? -1 : 1))
}

function filesAt(path: string): string[] {
  if (!existsSync(path)) throw new Error(`There is no file or folder ${path}.`)
  if (!statSync(path).isDirectory()) return [path]
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return PASSED_OVER.test(entry.name) ? [] : filesAt(join(path, entry.name))
    return EVAL_FILE.test(entry.name) ? [join(path, entry.name)] : []
  })
}

async function load(path: string): Promise<Eval> {
  try {
    const definition = await importDefault<Eval>(pathToFileURL(path).href)
    if (definition === undefined) throw new Error('It needs: export default defineEval({ ... })')
    return defineEval(definition)
  } catch (cause) {
    throw new Error(`Could not load ${relative('.', path)}: ${cause instanceof Error ? cause.message : cause}`, {
      cause,
    })
  }
}
