// Runs inside dsh, before its own code. A boot resolves a thousand imports, and nearly all lead from one file of dsh's
// installation to another, which gives the same answer every time. This keeps those answers in a file.
import { readFileSync } from 'node:fs'
import { registerHooks } from 'node:module'
import { writeAtomically } from '../../base/files.ts'
import { hidePreloadArg } from '../../base/preload-arg.ts'

type Table = Record<string, { path: string; format?: string | null }>

/** `inside` is the URL of the installation's node_modules, and `profile` that of a profile with no packages of its own. */
interface Settings {
  file: string
  inside: string
  profile?: string
}

const settings = process.env.TROUPE_RESOLVE_CACHE
// Node runs this again in each worker thread, which must not find the variable.
delete process.env.TROUPE_RESOLVE_CACHE
hidePreloadArg(import.meta.filename)
if (settings) start(JSON.parse(settings))

function start({ file, inside, profile }: Settings): void {
  const table = readTable(file)
  let hasGrown = false
  const hooks = registerHooks({
    resolve(specifier, context, next) {
      const { parentURL = '', conditions } = context
      const isOfProfile = profile && parentURL.startsWith(profile) && specifier.startsWith('@deepseek-ai/')
      if (!isOfProfile && !parentURL.startsWith(inside)) return next(specifier, context)
      const key = `${isOfProfile ? '' : parentURL.slice(inside.length)} ${specifier} ${[...conditions]}`
      const known = table[key]
      if (known) return { url: inside + known.path, format: known.format, shortCircuit: true }
      const found = next(specifier, context)
      if (!found.url.startsWith(inside)) return found
      table[key] = { path: found.url.slice(inside.length), format: found.format }
      hasGrown = true
      return found
    },
  })
  // Plugins get Node's loader as it always is, apart from the imports that they make while dsh boots.
  process.once('troupe:booted', () => {
    hooks.deregister()
    if (hasGrown) writeTable(file, table)
  })
}

function readTable(file: string): Table {
  try {
    return JSON.parse(readFileSync(file, 'utf8'))
  } catch {
    // There is none yet, or it is damaged.
    return {}
  }
}

function writeTable(file: string, table: Table): void {
  try {
    writeAtomically(file, JSON.stringify(table))
  } catch {
    // The project is read-only.
  }
}
