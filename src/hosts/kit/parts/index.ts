import { copyMembers } from '../../../base/members.ts'
import type { Connection, LaunchContext } from '../../../core/host.ts'
import type { Loaded } from '../../../core/parts.ts'
import type { EventInit } from '../../../events/types.ts'
import { compareParts, type Listed } from './compare.ts'
import type { Declared, Fault } from './declared.ts'
import { isForAnotherHost } from './foreign-hooks.ts'
import { type Layout, PART_WORDS } from './layout.ts'

export type { Listed }

const FIX = 'If the host is meant to leave a file out, give the agent allowErrors: { file: /its-name/ }.'

/** What an adapter knows of its host's skills, commands, subagents, hooks and MCP servers. */
export interface PartsAdapter {
  /** The plugins and skills under test. The host has to load all of them. */
  folders: readonly Declared[]
  /** For a host that reads a file of hooks which other hosts read too. */
  layout?: Layout
  list(): Promise<Listed[]>
  /** What the host itself says of files that it could not load. Asked after `list()`. */
  complaints?(): Fault[] | Promise<Fault[]>
  /** Whether the host runs `/name` in a prompt for that part, and also leaves the text there. */
  keepsText?(part: Listed): boolean
  /** Why `clear()` would not show what the host does for its user, if it would not. */
  whyNoClear?: string
  /** Hands a command or a skill to the host as its user would, and resolves once the host has accepted it. */
  run(part: Listed & { id: string }, args: string): Promise<void>
}

export interface Parts extends Required<Pick<Connection, 'loaded' | 'invoke' | 'keepsCommandText'>> {
  /** Rejects if the host has dropped a part. Where the test allows that, it emits an error for each. */
  check(): Promise<void>
}

type Open<Api> = (session?: string) => Promise<Connection<Api>>

/** Adds `loaded` and `invoke` to each connection that `open` gives, once it has checked that no part was dropped. */
export function withParts<Api>(
  context: LaunchContext,
  open: Open<Api>,
  describe: (connection: Connection<Api>) => PartsAdapter | Promise<PartsAdapter>,
): Open<Api> {
  return async (session) => {
    const given = await open(session)
    const adapter = await describe(given)
    const { check, ...parts } = connectParts(context, adapter)
    await check()
    const connection = Object.assign(copyMembers(given), parts)
    if (adapter.whyNoClear) connection.clear = () => Promise.reject(new Error(adapter.whyNoClear))
    const { closeSessions } = connection
    if (closeSessions) connection.closeSessions = async () => withParts(context, await closeSessions(), describe)
    return connection
  }
}

export function connectParts(context: Pick<LaunchContext, 'emit' | 'wouldFail'>, adapter: PartsAdapter): Parts {
  const compare = async () => compareParts(adapter.folders, await adapter.list())
  return {
    async check() {
      if (adapter.folders.every(({ parts, faults }) => parts.length + faults.length === 0)) return
      const { layout, folders } = adapter
      const foreign = new Set(
        folders.flatMap((folder) => folder.parts.filter((part) => layout && isForAnotherHost(part, folder, layout))),
      )
      const dropped = (await compare()).dropped.filter(({ part }) => !foreign.has(part))
      const complaints = (await adapter.complaints?.()) ?? []
      const errors = toErrors([...adapter.folders.flatMap(({ faults }) => faults), ...dropped, ...complaints])
      const refused = errors.filter(context.wouldFail).map(({ text }) => text)
      if (refused.length > 0) throw new Error([...refused, FIX].join('\n'))
      errors.forEach(context.emit)
    },
    async loaded() {
      const loaded: Loaded = { skills: [], commands: [], subagents: [], hooks: [], mcpServers: [] }
      for (const { kind, id: _id, isBuiltIn, ...part } of (await compare()).parts) {
        const known = Object.entries(part).filter(([, value]) => value !== undefined)
        if (!isBuiltIn) loaded[kind].push({ name: part.name, ...Object.fromEntries(known) })
      }
      return loaded
    },
    keepsCommandText: async (name) =>
      (await compare()).parts.some((part) => part.id === name && adapter.keepsText?.(part)),
    invoke: async (name, args) => adapter.run(findInvocable((await compare()).parts, name), args),
  }
}

/** One error for each file. */
export function toErrors(faults: readonly Fault[]): (EventInit & { type: 'error' })[] {
  return [...Map.groupBy(faults, ({ file }) => file)].map(([file, all]) => {
    const reasons = new Set(all.map(({ text }) => `  ${text}`))
    return {
      type: 'error',
      source: 'plugin',
      file,
      text: [`The host could not load all of ${file}.`, ...reasons].join('\n'),
    }
  })
}

function findInvocable(parts: readonly Listed[], wanted: string): Listed & { id: string } {
  const all = parts.filter(({ kind }) => kind === 'skills' || kind === 'commands') as (Listed & { id: string })[]
  const own = all.filter(({ isBuiltIn }) => !isBuiltIn)
  const qualified = ({ plugin, name }: Listed): string => (plugin ? `${plugin}:${name}` : name)
  const [found, ...others] =
    [
      own.filter((part) => qualified(part) === wanted),
      own.filter(({ name }) => name === wanted),
      all.filter(({ id }) => id === wanted),
    ].find(({ length }) => length > 0) ?? []
  if (found === undefined) {
    const names = [...new Set(own.map(({ name }) => name))].join(', ') || 'none'
    throw new Error(`The host has no command or skill '${wanted}'. Apart from its own it has: ${names}.`)
  }
  // One command may be there in two formats, of which the host renames the second.
  const isSame = ({ id, kind, plugin }: Listed): boolean =>
    id === found.id || (kind === found.kind && plugin === found.plugin)
  if (others.every(isSame)) return others.find(({ id }) => id === wanted) ?? found
  const choices = [found, ...others].map(({ kind, id }) => `the ${PART_WORDS[kind]} '${id}'`).join(' or ')
  throw new Error(`'${wanted}' could be ${choices}. Give one of those names.`)
}

/** What a user types for a command. */
export function slashCommand(name: string, args: string): string {
  return args === '' ? `/${name}` : `/${name} ${args}`
}

/** The servers of the option `mcpServers`, for a host that does not list its own. A boot fails without any of them. */
export function listServers({ mcp }: { mcp: { servers: object } }): Listed[] {
  return Object.keys(mcp.servers).map((name) => ({ kind: 'mcpServers', name }))
}
