import { join } from 'node:path'
import { writeAtomically } from '../../base/files.ts'
import { readSettings } from '../gemini-family/home.ts'
import type { Boot, FamilyOptions, FamilyParts } from '../gemini-family/member.ts'
import { type Declared, type DeclaredPart, readPlugin } from '../kit/parts/declared.ts'
import { hasByteOrderMark } from '../kit/parts/files.ts'
import { whyRefused } from '../kit/parts/foresee.ts'
import { type Listed, slashCommand } from '../kit/parts/index.ts'
import { linkSkills } from '../kit/parts/skills.ts'
import { geminiLayout } from './layout.ts'

/** Under ACP, Gemini CLI only tells which skills it has loaded for an extension. So bare skills get one. */
const SKILLS_EXTENSION = 'troupe-skills'

/** An entry of `/extensions list`. */
export interface Extension {
  name: string
  path: string
  skills?: { name: string; description: string; location: string }[]
  agents?: { name: string; description: string; metadata?: { filePath?: string } }[]
  hooks?: Record<string, { matcher?: string; hooks?: { command?: string }[] }[]>
  mcpServers?: object
}

export function withSkills(options: FamilyOptions, skills: readonly Declared[], dir: string): FamilyOptions {
  linkSkills(skills, join(dir, 'skills'))
  writeAtomically(join(dir, 'gemini-extension.json'), JSON.stringify({ name: SKILLS_EXTENSION, version: '0.0.0' }))
  return { ...options, plugins: [...(options.plugins ?? []), dir] }
}

/** `log` is the debug log. */
export function geminiParts(
  loaded: readonly Extension[],
  log: string,
  { configDir, cwd, home, extensions, hasRunner }: Boot,
): FamilyParts {
  const own = [configDir, join(cwd, '.gemini'), join(home, '.agents'), join(cwd, '.agents')]
  // Gemini CLI lists nothing that lies outside an extension, and no command at all, so this goes by its rules for them.
  const unlisted = (dir: string): DeclaredPart[] =>
    readPlugin(dir, geminiLayout).parts.filter((part) => !whyRefused(part, geminiLayout))
  const listed: Listed[] = [
    ...loaded.flatMap((extension) => [
      ...partsOf(extension),
      ...unlisted(extension.path)
        .filter(({ kind }) => kind === 'commands')
        .map((part) => toListed(part, part.plugin)),
    ]),
    ...own.flatMap((dir) => inSettings(dir)),
    ...own.flatMap(unlisted).flatMap((part) => (part.kind === 'hooks' ? [] : toListed(part))),
  ]
  const agentErrors = [
    ...log.matchAll(/Error loading agent from .*?: Failed to load agent from (.+?\.md): (.*(?:\n(?!\[).+)*)/g),
  ]
  // A runner has a start and an end for each prompt, so it runs all but those that wait for `clear` alone.
  const skipped = listed.find(
    ({ kind, name, matcher }) =>
      kind === 'hooks' &&
      name.startsWith('Session') &&
      (matcher === 'clear' || (!hasRunner && ['', '*'].includes(matcher ?? ''))),
  )
  return {
    whyNoClear:
      skipped && `clear() would skip a ${skipped.name} hook. Gemini CLI runs those for /clear only in its terminal UI.`,
    plugins: extensions.filter(({ name }) => name !== SKILLS_EXTENSION),
    list: async () => listed,
    complaints: () => [
      ...agentErrors.flatMap(([, file = '', reason]) =>
        /readme\.md$/i.test(file) ? [] : { file, text: `Gemini CLI says: ${reason}` },
      ),
      ...extensions.flatMap(({ parts }) =>
        parts
          .filter(({ kind, file, fault }) => kind === 'commands' && !fault && hasByteOrderMark(file))
          .map(({ file }) => ({ file, text: 'Gemini CLI takes no byte order mark in TOML.' })),
      ),
    ],
    toPrompt({ kind, name }, args) {
      if (kind === 'skills') {
        throw new Error(
          `A user can only invoke a skill in Gemini CLI's terminal UI. Script toolCall('activate_skill', { name: '${name}' }).`,
        )
      }
      if (hasRunner) return slashCommand(name, args)
      throw new Error(
        `Under ACP, Gemini CLI would send ${slashCommand(name, args)} to the model as plain text. Give gemini() mode: 'print'.`,
      )
    },
  }
}

function partsOf({
  name: extension,
  skills = [],
  agents = [],
  hooks = {},
  mcpServers = {},
}: Partial<Extension>): Listed[] {
  const plugin = extension === SKILLS_EXTENSION ? undefined : extension
  const events = Object.entries(hooks).filter(
    ([name, groups]) => geminiLayout.hookEvents?.includes(name) && Array.isArray(groups),
  )
  return [
    ...skills.map(
      ({ name, description, location: file }): Listed => ({ kind: 'skills', name, plugin, description, file }),
    ),
    ...agents.map(
      ({ name, description, metadata }): Listed => ({
        kind: 'subagents',
        name,
        plugin,
        description,
        file: metadata?.filePath,
      }),
    ),
    ...events.flatMap(([name, groups]) =>
      groups.flatMap(({ matcher, hooks = [] }) =>
        hooks.map(({ command }): Listed => ({ kind: 'hooks', name, plugin, matcher, command })),
      ),
    ),
    ...Object.keys(mcpServers).map((name): Listed => ({ kind: 'mcpServers', name, plugin })),
  ]
}

function inSettings(dir: string): Listed[] {
  const { hooks, mcpServers } = readSettings(dir) as Partial<Extension>
  return partsOf({ path: dir, hooks, mcpServers })
}

function toListed({ kind, name, description, file }: DeclaredPart, plugin?: string): Listed {
  return { kind, name, plugin, description, file }
}
