// Reads what a folder declares. No host runs here, so whether a host loads a part is for compare.ts to say.
import { existsSync, globSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path'
import { isRecord, messageOf } from '../../../base/values.ts'
import type { LoadedHook } from '../../../core/parts.ts'
import { ANY_SKILL_FILE, findFiles, findSkillFiles, isFolder, readJson, readText, SKILL_FILE } from './files.ts'
import { readFrontMatter } from './front-matter.ts'
import { type Layout, PART_WORDS, type PartKind, type Place } from './layout.ts'

type Fields = Record<string, unknown>

export interface DeclaredPart extends LoadedHook {
  kind: PartKind
  file: string
  /** The name that its place gives it, as `git:log` for `commands/git/log.md`. Some hosts use this one. */
  pathName: string
  /** Its front matter or TOML, a hook's entry or a server's. */
  fields: Fields
  /** Why its file cannot be read. Some hosts load it all the same. */
  fault?: string
}

export interface Fault {
  file: string
  /** Full sentences, in which "it" is the file. */
  text: string
}

export interface Declared {
  /** The name in its manifest, or else that of its folder. A bare folder of skills has none. */
  name?: string
  path: string
  /** The path of its manifest. */
  manifest?: string
  parts: DeclaredPart[]
  /** What is wrong outside any one part: a manifest or a list of hooks that is no JSON, or a path that leads nowhere. */
  faults: Fault[]
}

/** Reads a plugin's folder as the host with that layout would. `entry` has the fields that a marketplace adds. */
export function readPlugin(path: string, layout: Layout, entry: Fields = {}): Declared & { name: string } {
  const manifest = layout.manifests.map((name) => join(path, name)).find((file) => existsSync(file))
  const faults: Fault[] = []
  const fields = { ...entry, ...(manifest && tryJson(manifest, faults)) }
  const name = textOf(fields.name) ?? basename(path)
  const reading = { path, manifest: manifest ?? path, fields, faults }
  for (const field of layout.fileFields ?? []) namedPaths(reading, field)
  const parts = (Object.keys(PART_WORDS) as PartKind[]).flatMap((kind) => {
    const place = layout[kind]
    const isExclusive = layout.exclusiveField !== undefined && layout.exclusiveField in fields
    return place ? readKind(reading, kind, isExclusive ? { ...place, usual: undefined } : place) : []
  })
  return { name, path, manifest, faults, parts: parts.map((part) => ({ ...part, plugin: name })) }
}

/** Reads a skill's folder, or a folder with skills in it. */
export function readSkills(path: string, depth = 4): Declared {
  return { path, parts: findSkillFiles(path, depth).map(readSkill), faults: [] }
}

interface Reading {
  path: string
  manifest: string
  fields: Fields
  faults: Fault[]
}

function readKind(reading: Reading, kind: PartKind, place: Place): DeclaredPart[] {
  const given = place.field === undefined ? undefined : fieldOf(reading.fields, place.field)
  const usual = place.usual && (given === undefined || place.readsBoth) ? [join(reading.path, place.usual)] : []
  const named = place.field === undefined ? [] : namedPaths(reading, place.field)
  const paths = [...new Set([...usual.filter((path) => existsSync(path)), ...named])]
  const { depth = 1, files = /\.md$/ } = place
  if (kind === 'skills') {
    const found = paths.flatMap((path) => (isFolder(path) ? findSkillFiles(path, depth) : path))
    return [...new Set(found)].map(readSkill)
  }
  if (kind === 'commands' || kind === 'subagents') {
    const found = paths.flatMap((path) => {
      if (!isFolder(path)) return readDocument(kind, path, nameByPath(dirname(path), path))
      const parts = findFiles(path, files, depth).map((file) => readDocument(kind, file, nameByPath(path, file)))
      return place.areSkills ? foldSkills(parts, reading.faults) : parts
    })
    // A README describes its folder, and a command may be there both as Markdown and as TOML, for different hosts.
    const parts = found.filter(({ pathName }) => !/(^|:)readme$/i.test(pathName))
    return [...new Map(parts.map((part) => [part.file.replace(/\.\w+$/, ''), part])).values()]
  }
  const read = kind === 'hooks' ? readHooks : readServers
  const inline = [given].flat().filter(isRecord)
  return [
    ...paths.flatMap((file) => read(tryJson(file, reading.faults), file, reading.faults)),
    ...inline.flatMap((fields) => read(fields, reading.manifest, reading.faults)),
  ]
}

/** The paths in a field of the manifest. They may be patterns, and a `!` or a `-` before one leaves its files out. */
function namedPaths({ path, manifest, fields, faults }: Reading, field: string): string[] {
  const entries = [fieldOf(fields, field)].flat().filter((entry) => typeof entry === 'string')
  // Filtering is the host's business, and a file that it leaves out on purpose must not count as dropped.
  if (entries.some((entry) => /^[!-]/.test(entry))) return []
  return entries.flatMap((entry) => {
    if (/^https?:/.test(entry)) return []
    if (/[*?]/.test(entry)) return globSync(entry, { cwd: path }).map((found) => resolve(path, found))
    const named = resolve(path, entry.replace(/^\+|^\$\{\w+\}(\$\{\/\}|\/)/, ''))
    if (existsSync(named)) return named
    faults.push({ file: manifest, text: `Its "${field}" names ${entry}, which does not exist.` })
    return []
  })
}

/** Makes one command of each folder that has a skill's file. Its other files then only support that skill. */
function foldSkills(commands: readonly DeclaredPart[], faults: Fault[]): DeclaredPart[] {
  const isSkill = ({ file }: DeclaredPart): boolean => ANY_SKILL_FILE.test(basename(file))
  const hides = (skill: DeclaredPart, other: DeclaredPart): boolean =>
    other !== skill && other.file.startsWith(dirname(skill.file) + sep)
  const skills = commands.filter(isSkill)
  return commands.flatMap((command) => {
    if (skills.some((skill) => hides(skill, command))) return []
    if (!isSkill(command)) return command
    const { file, pathName } = command
    const name = pathName.replace(/:?[^:]*$/, '') || basename(dirname(file))
    const hidden = commands.filter((other) => hides(command, other)).map((other) => other.name)
    const isMeant = basename(file) === SKILL_FILE && name !== 'commands'
    if (hidden.length > 0 && !isMeant) {
      const text = `Its name makes the host take its folder for one skill, so these commands are not loaded: ${hidden.join(', ')}. Rename it.`
      faults.push({ file, text })
    }
    return { ...command, name, pathName: name }
  })
}

function readSkill(file: string): DeclaredPart {
  const isMisspelt = ANY_SKILL_FILE.test(basename(file)) && basename(file) !== SKILL_FILE
  const skill = readDocument('skills', file, basename(dirname(file)))
  return isMisspelt ? { ...skill, fault: `Its name has to be ${SKILL_FILE}.` } : skill
}

function readDocument(kind: PartKind, file: string, pathName: string): DeclaredPart {
  try {
    const fields = extname(file) === '.toml' ? readToml(readText(file)) : readFrontMatter(readText(file))
    const name = (kind !== 'commands' && textOf(fields.name)) || pathName
    return { kind, name, pathName, file, description: textOf(fields.description), fields }
  } catch (error) {
    return { kind, name: pathName, pathName, file, fields: {}, fault: messageOf(error) }
  }
}

function readToml(text: string): Fields {
  // Not imported, since every test file would load it.
  const { parse: parseToml } = createRequire(import.meta.url)('smol-toml') as typeof import('smol-toml')
  let fields: Fields
  try {
    fields = parseToml(text)
  } catch (cause) {
    throw new Error(`It is not TOML: ${messageOf(cause).replace(/^[^:]*: |\n.*/gs, '')}.`, { cause })
  }
  if (typeof fields.prompt === 'string') return fields
  throw new Error('It has no `prompt`.')
}

/** The hooks in a `hooks.json`, or in the `hooks` of a manifest or of settings. */
export function readHooks(config: Fields, file: string, faults: Fault[] = []): DeclaredPart[] {
  const events = Object.entries(isRecord(config.hooks) ? config.hooks : config)
  return events.flatMap(([name, groups]) =>
    (Array.isArray(groups) ? groups : []).filter(isRecord).flatMap(({ hooks, matcher }): DeclaredPart[] => {
      if (!Array.isArray(hooks)) faults.push({ file, text: `An entry of its ${name} has no list of "hooks".` })
      return (Array.isArray(hooks) ? hooks : []).filter(isRecord).map((fields) => {
        const hook = { matcher: textOf(matcher), command: textOf(fields.command) }
        return { kind: 'hooks', name, pathName: name, file, fields, ...hook }
      })
    }),
  )
}

function readServers(config: Fields, file: string): DeclaredPart[] {
  return Object.entries(isRecord(config.mcpServers) ? config.mcpServers : config).flatMap(([name, fields]) =>
    isRecord(fields) && fields.enabled !== false ? [{ kind: 'mcpServers', name, pathName: name, file, fields }] : [],
  )
}

export function tryJson(file: string, faults: Fault[]): Fields {
  try {
    return readJson(file)
  } catch (error) {
    faults.push({ file, text: messageOf(error) })
    return {}
  }
}

function nameByPath(dir: string, file: string): string {
  const names = relative(dir, file).split(sep)
  return names.join(':').replace(/\.\w+$/, '')
}

function fieldOf(fields: Fields, dotted: string): unknown {
  return dotted.split('.').reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), fields)
}

function textOf(value: unknown): string | undefined {
  return (typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '') || undefined
}
