import { PassThrough, type Readable } from 'node:stream'
import { escapeControls } from '../../../base/escape-controls.ts'
import { tryJson } from '../../../base/json.ts'
import type { ServerAddress } from '../client.ts'
import { readEventData } from '../event-stream.ts'
import type { Json } from '../native.ts'
import type { WatchOptions } from './flags.ts'
import { detectVersion, directoryOf, openStream } from './server.ts'

interface ServerEvent {
  type: string
  /** As the server sent it. */
  record: unknown
}

/** Prints the first event of the wanted type, or rejects with why none came. One deadline covers every step. */
export async function watchServer(server: ServerAddress, watch: WatchOptions): Promise<void> {
  const done = new AbortController()
  const timer = setTimeout(() => done.abort(), watch.seconds * 1000)
  let seen: Map<string, number> | undefined
  try {
    const version = await detectVersion(server, done.signal)
    const stream = await openStream(server, version, watch, done.signal)
    seen = new Map()
    const scope = watch.global ? ', in every directory' : watch.directory ? `, in ${watch.directory}` : ''
    console.log(`Watching opencode v${version} at ${server.url} for ${watch.event}${scope}`)
    for await (const { type, record } of readEvents(stream)) {
      const needsPlace = version === 2 && watch.directory && type === watch.event
      const directory = needsPlace && (await directoryOf(server, record, done.signal))
      const elsewhere = watch.directory && directory && !isSamePath(directory, watch.directory)
      if (type === watch.event && !elsewhere)
        return console.log(escapeControls(`Saw ${type}: ${JSON.stringify(record)}`))
      const label = elsewhere ? `${type} in ${directory}` : type
      seen.set(label, (seen.get(label) ?? 0) + 1)
    }
    throw new Error(`${server.url} closed the stream before any ${watch.event}. ${describeSeen(seen)}`)
  } catch (error) {
    if (!done.signal.aborted) throw error
    const detail = seen ? describeSeen(seen) : `${server.url} never opened its event stream.`
    throw new Error(`Timed out after ${watch.seconds} s without ${watch.event}. ${detail}`)
  } finally {
    clearTimeout(timer)
    done.abort()
  }
}

function readEvents(stream: Readable): AsyncIterable<ServerEvent> {
  const events = new PassThrough({ objectMode: true })
  void readEventData(stream, (data) => events.write(toEvent(data))).then(() => events.end())
  return events
}

function toEvent(data: string): ServerEvent {
  const record: Json = tryJson(data)
  // v1's global stream wraps each event.
  const type = record?.payload?.type ?? record?.type
  return { type: typeof type === 'string' ? type : '(unreadable)', record }
}

// The paths are the server's, which may be another machine, so they are not resolved here.
function isSamePath(a: string, b: string): boolean {
  return a.replace(/[/\\]+$/, '') === b.replace(/[/\\]+$/, '')
}

function describeSeen(seen: ReadonlyMap<string, number>): string {
  const types = [...seen].map(([type, count]) => (count > 1 ? `${type} (${count})` : type))
  return escapeControls(`Seen: ${types.join(', ') || 'no events'}.`)
}
