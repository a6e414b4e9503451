import type { LoadedHook } from '../../../core/parts.ts'
import type { Declared, DeclaredPart, Fault } from './declared.ts'
import { PART_WORDS, type PartKind } from './layout.ts'

/** A part as its host lists it. */
export interface Listed extends LoadedHook {
  kind: PartKind
  /** The host's own name for it, if that is not `name`, such as `my-plugin:review`. */
  id?: string
  /** It can be invoked, but `loaded()` leaves it out. */
  isBuiltIn?: boolean
}

export interface Comparison {
  /** All that the host lists. What a folder declares has the name, the plugin and the file that it has there. */
  parts: Listed[]
  dropped: (Fault & { part: DeclaredPart })[]
}

/** Pairs what folders declare with what the host lists, one to one. */
export function compareParts(folders: readonly Declared[], listed: readonly Listed[]): Comparison {
  const own = listed.filter(({ isBuiltIn }) => !isBuiltIn)
  const byName = Map.groupBy(own, keyOf)
  const byFile = Map.groupBy(own, ({ file }) => file)
  const paired = new Map<Listed, DeclaredPart>()
  const isDocument = ({ kind }: Listed): boolean => kind !== 'hooks' && kind !== 'mcpServers'
  // From the surest sign to the weakest. Some hosts do not say which plugin a hook or a server is from.
  const ways: ((part: DeclaredPart) => Listed[] | undefined)[] = [
    (part) => (isDocument(part) ? byFile.get(part.file) : undefined),
    (part) => byName.get(keyOf(part)),
    (part) => byName.get(keyOf({ ...part, name: part.pathName })),
    (part) => (isDocument(part) ? undefined : byName.get(keyOf({ ...part, plugin: undefined }))),
  ]
  let missing = folders.flatMap(({ parts }) => parts)
  for (const candidates of ways) {
    missing = missing.filter((part) => {
      const free = candidates(part)?.filter((each) => !paired.has(each)) ?? []
      const found = free.find(({ command }) => command === part.command) ?? free[0]
      if (found) paired.set(found, part)
      return !found
    })
  }
  const twins = new Map([...paired.values()].map((part) => [keyOf(part), part.file]))
  const twinOf = (part: DeclaredPart): string | undefined =>
    twins.get(keyOf(part)) ??
    (part.kind === 'skills' && part.description ? twins.get(keyOf({ ...part, kind: 'commands' })) : undefined)
  return {
    parts: listed.map((each) => {
      const {
        name = each.name,
        plugin = each.plugin,
        file = each.file,
        description = each.description,
      } = paired.get(each) ?? {}
      return { ...each, id: each.id ?? each.name, name, plugin, file, description }
    }),
    dropped: missing.map((part) => ({ part, file: part.file, text: explain(part, twinOf(part)) })),
  }
}

// Hosts put names in lower case, and replace the characters that they do not allow.
function keyOf({ kind, plugin, name }: Listed): string {
  return JSON.stringify([kind, plugin, kind === 'hooks' ? name : name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '-')])
}

export function explain({ kind, name, fault, description }: DeclaredPart, twin?: string): string {
  const headline = `Its ${PART_WORDS[kind]} '${name}' is not loaded.`
  if (fault) return `${headline} ${fault}`
  if (kind === 'hooks') return twin ? headline : `${headline} The host may have no event of that name.`
  if (twin) return `${headline} ${twin} has the same name.`
  const lacksDescription = description === undefined && (kind === 'skills' || kind === 'subagents')
  return lacksDescription ? `${headline} It has no \`description\` in its front matter.` : headline
}
