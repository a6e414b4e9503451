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
    if (has(response, 'application/json')) {
      const body: unknown = await response.json().catch(() => undefined)
      if (isObject(body) && typeof body.version === 'string') return version
    } else {
      await response.body?.cancel()
    }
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
  if (response.body && has(response, 'text/event-stream')) return response.body
  throw new Error(`${server.url} answered ${path} with ${describe(response)}, which is not an event stream.`)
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

function has(response: Response, type: string): boolean {
  return response.ok && contentType(response) === type
}

function describe(response: Response): string {
  return `HTTP ${response.status} (${contentType(response) ?? 'no content type'})`
}

function contentType({ headers }: Response): string | undefined {
  return headers.get('content-type')?.split(';')[0]?.trim().toLowerCase()
}
