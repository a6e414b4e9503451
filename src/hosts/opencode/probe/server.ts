import type { IncomingMessage } from 'node:http'
import { json } from 'node:stream/consumers'
import { type ServerAddress, sendRequest } from '../client.ts'
import type { Json } from '../native.ts'
import type { Version } from '../program.ts'
import { v1 } from '../v1/index.ts'
import { v2 } from '../v2/index.ts'
import type { WatchOptions } from './flags.ts'

/** Each version may answer the other's paths with its web page and status 200, so only the content tells. */
export async function detectVersion(server: ServerAddress, signal: AbortSignal): Promise<Version> {
  const answers: string[] = []
  for (const { version, healthPath } of [v1, v2]) {
    const response = await get(server, healthPath, signal)
    if (response.statusCode === 200 && typeof (await readJson(response))?.version === 'string') return version
    answers.push(`${healthPath} with ${describe(response)}`)
  }
  throw new Error(`${server.url} is not an opencode server: it answered ${answers.join(', and ')}. Check the URL.`)
}

export async function openStream(
  server: ServerAddress,
  version: Version,
  watch: WatchOptions,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const path = streamPath(version, watch)
  const response = await get(server, path, signal)
  if (response.statusCode === 200 && contentType(response) === 'text/event-stream') return response
  throw new Error(`${server.url} answered ${path} with ${describe(response)}, which is not an event stream.`)
}

/** v2 has one stream for all directories, and some events of a session, such as a turn's end, name none. */
export async function directoryOf(
  server: ServerAddress,
  event: Json,
  signal: AbortSignal,
): Promise<string | undefined> {
  const own = event?.location?.directory
  if (typeof own === 'string') return own
  const id = event?.data?.sessionID
  if (typeof id !== 'string') return undefined
  const session = await readJson(await get(server, `/api/session/${encodeURIComponent(id)}`, signal))
  return String(session?.data?.location?.directory ?? 'an unknown directory')
}

function streamPath(version: Version, { directory, global }: WatchOptions): string {
  if (version === 2) return v2.eventPath
  if (global) return v1.eventPath
  return directory ? `/event?directory=${encodeURIComponent(directory)}` : '/event'
}

async function get(server: ServerAddress, path: string, signal: AbortSignal): Promise<IncomingMessage> {
  const { url, password } = server
  const response = await sendRequest(server, path, { signal }).catch(({ code, message }: NodeJS.ErrnoException) => {
    const reason = code === 'ECONNREFUSED' ? 'the connection was refused' : message
    throw new Error(`Could not reach ${url}: ${reason}. Check that \`opencode serve\` is running there.`)
  })
  if (response.statusCode !== 401) return response
  const cause = password ? 'refused the password' : 'wants a password'
  throw new Error(`${url} ${cause} (HTTP 401). Give the server's own in --password or OPENCODE_SERVER_PASSWORD.`)
}

function readJson(response: IncomingMessage): Promise<Json> {
  return json(response).catch(() => undefined)
}

function describe(response: IncomingMessage): string {
  return `HTTP ${response.statusCode} (${contentType(response) ?? 'no content type'})`
}

function contentType({ headers }: IncomingMessage): string | undefined {
  return headers['content-type']?.split(';')[0]?.trim().toLowerCase()
}
