import { isObject } from '../hosts/options.ts'
import type { Server, Watch } from './probe-flags.ts'

export type Version = 1 | 2

const HEALTH_PATHS = [
  [1, '/global/health'],
  [2, '/api/info'],
] as const

/** Each version may answer the other's paths with its web page and status 200, so only the content tells. */
export async function detectVersion(server: Server, signal: AbortSignal): Promise<Version> {
  const answers: string[] = []
  for (const [version, path] of HEALTH_PATHS) {
    const response = await get(server, path, signal)
    if (response.ok && typeof field(await readJson(response), 'version') === 'string') return version
    answers.push(`${path} with ${describe(response)}`)
  }
  throw new Error(`${server.url} is not an opencode server: it answered ${answers.join(', and ')}. Check the URL.`)
}

export async function openStream(
  server: Server,
  version: Version,
  watch: Watch,
  signal: AbortSignal,
): Promise<AsyncIterable<Uint8Array>> {
  const path = streamPath(version, watch)
  const response = await get(server, path, signal)
  if (response.ok && response.body && contentType(response) === 'text/event-stream') return response.body
  throw new Error(`${server.url} answered ${path} with ${describe(response)}, which is not an event stream.`)
}

/** v2 has one stream for all directories, and some events of a session, such as a turn's end, name none. */
export async function directoryOf(server: Server, event: unknown, signal: AbortSignal): Promise<string | undefined> {
  const own = field(event, 'location', 'directory')
  if (typeof own === 'string') return own
  const id = field(event, 'data', 'sessionID')
  if (typeof id !== 'string') return undefined
  const session = await readJson(await get(server, `/api/session/${encodeURIComponent(id)}`, signal))
  return String(field(session, 'data', 'location', 'directory') ?? 'an unknown directory')
}

export function field(value: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value)
}

function streamPath(version: Version, { directory, global }: Watch): string {
  if (version === 2) return '/api/event'
  if (global) return '/global/event'
  return directory ? `/event?directory=${encodeURIComponent(directory)}` : '/event'
}

async function get({ url, password }: Server, path: string, signal: AbortSignal): Promise<Response> {
  const headers = new Headers()
  if (password) headers.set('authorization', `Basic ${Buffer.from(`opencode:${password}`).toString('base64')}`)
  // The probe talks to the address that it was given, and to no other.
  const response = await fetch(url + path, { headers, signal, redirect: 'manual' }).catch((error: Error) => {
    const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException
    const reason = code === 'ECONNREFUSED' ? 'the connection was refused' : message
    throw new Error(`Could not reach ${url}: ${reason}. Check that \`opencode serve\` is running there.`)
  })
  if (response.status !== 401) return response
  const cause = password ? 'refused the password' : 'wants a password'
  throw new Error(`${url} ${cause} (HTTP 401). Give the server's own in --password or OPENCODE_SERVER_PASSWORD.`)
}

function readJson(response: Response): Promise<unknown> {
  return response.json().catch(() => undefined)
}

function describe(response: Response): string {
  return `HTTP ${response.status} (${contentType(response) ?? 'no content type'})`
}

function contentType({ headers }: Response): string | undefined {
  return headers.get('content-type')?.split(';')[0]?.trim().toLowerCase()
}
