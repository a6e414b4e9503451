// A preload is a module of ours that Node runs before a program, and again in each of its threads. It is loaded with
// `--require`, because `--import` would also change how Node loads the program. For one process alone, see preload-arg.ts.
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { writeAtomically } from './files.ts'

/** A preload for a process and all that descend from it. */
export interface Preload {
  /** Tells it from the other preloads of its scratch home. */
  name: string
  /** The path of a module that exports `start(settings, flag)`. `flag` is the part of NODE_OPTIONS that leads there. */
  module: string
  /** Has to be JSON. */
  settings: unknown
  runsOnBun?: boolean
}

/** A value of NODE_OPTIONS that also runs these preloads, each once. */
export function withPreloads(nodeOptions: string | undefined, preloads: readonly Preload[], home: string): string {
  const flags = preloads.map((preload) => writePreload(preload, home))
  return [...flags.filter((flag) => !nodeOptions?.includes(flag)), nodeOptions ?? ''].join(' ').trim()
}

/**
 * Writes the file that starts a preload, or gives it new settings, and returns its flag. The settings are in that file
 * and not in a variable, so that they reach a process which gets nothing but NODE_OPTIONS.
 */
export function writePreload({ name, module, settings, runsOnBun = false }: Preload, home: string): string {
  // No agent's name starts with a dot.
  const file = join(home, '.troupe', '.preloads', `${name}.preload.cjs`)
  const flag = `--require=${JSON.stringify(file)}`
  // A program may bring its own Node, which is too old to require an ES module.
  const canRun = `process.versions.bun ? ${runsOnBun} : process.features.require_module`
  const start = `require(${JSON.stringify(module)}).start(...${JSON.stringify([settings, flag])})`
  writeAtomically(file, `if (${canRun}) ${start}\n`)
  return flag
}

/** Bun ignores NODE_OPTIONS, so our code inside a host on Bun calls this. */
export function runPreloads(): void {
  for (const [file] of process.env.NODE_OPTIONS?.matchAll(/(?<=--require=)"(?:[^"\\]|\\.)+\.preload\.cjs"/g) ?? [])
    createRequire(import.meta.url)(JSON.parse(file))
}
