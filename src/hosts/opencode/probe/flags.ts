import { formatValue } from '../../../base/format.ts'
import type { ServerAddress } from '../client.ts'
import type { Version } from '../program.ts'

/** The flags as they were typed. */
export interface ProbeFlags {
  selfTest?: string | true
  attach?: string
  password?: string
  directory?: string
  global?: true
  event?: string
  timeout?: string
}

export interface WatchOptions {
  event: string
  seconds: number
  /** The instance to watch. With neither this nor `global`, the server chooses. */
  directory?: string
  global?: boolean
}

export type Probe = { watch: WatchOptions } & ({ attach: ServerAddress } | { selfTest: Version[] })

const LONGEST_TIMER_SECONDS = Math.floor((2 ** 31 - 1) / 1000)

export function parseFlags(flags: ProbeFlags, env: NodeJS.ProcessEnv): Probe {
  const { selfTest, attach, password, directory, global, event = 'server.connected', timeout = '30' } = flags
  const watch = { event, seconds: parseSeconds(timeout), directory, global }
  if (event === '') throw new Error('--event: expected an event type such as session.created, but got nothing.')
  if (directory === '') throw new Error('--directory: expected a path, but got nothing.')
  if (directory && global) throw new Error('--global watches every directory. Leave out --directory or --global.')
  if (selfTest !== undefined) {
    const extra = (['attach', 'password', 'directory', 'event'] as const).find((name) => flags[name] !== undefined)
    if (extra) throw new Error(`--self-test starts a server of its own, so it takes no --${extra}.`)
    return { watch, selfTest: parseVersions(selfTest) }
  }
  if (attach === undefined) throw new Error('Give --attach <url> to watch a running server, or --self-test.')
  return { watch, attach: { url: parseUrl(attach), password: password ?? env.OPENCODE_SERVER_PASSWORD } }
}

function parseSeconds(text: string): number {
  const seconds = Number(text)
  if (/^\d*\.?\d+$/.test(text) && seconds > 0 && seconds <= LONGEST_TIMER_SECONDS) return seconds
  throw new Error(
    `--timeout: expected seconds above 0 and up to ${LONGEST_TIMER_SECONDS}, but got ${formatValue(text)}.`,
  )
}

function parseVersions(version: string | true): Version[] {
  if (version === true) return [1, 2]
  if (version === '1' || version === '2') return [Number(version) as Version]
  throw new Error(`--self-test: expected the opencode version 1 or 2, but got ${formatValue(version)}.`)
}

function parseUrl(text: string): string {
  // Checked first, since the other message repeats the text.
  if (/^[^/]*(\/\/)?[^/]*@/.test(text)) {
    throw new Error('--attach: leave the password out of the URL. Use --password or OPENCODE_SERVER_PASSWORD.')
  }
  const url = URL.parse(text)
  if (url && /^https?:$/.test(url.protocol) && !url.search && !url.hash) {
    return url.origin + url.pathname.replace(/\/+$/, '')
  }
  throw new Error(`--attach: expected the server's base URL, as http://<host>:<port>, but got ${formatValue(text)}.`)
}
