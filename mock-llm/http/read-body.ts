import type { IncomingMessage } from 'node:http'
import { messageOf } from '../../src/base/values.ts'
import type { ProviderError } from '../wire/format.ts'

const LIMIT = 64 * 1024 * 1024
const TOO_LARGE: ProviderError = { status: 413, message: 'The body is over the limit of 64 MB.' }
const DECODERS = new Map<string, 'gunzipSync' | 'inflateSync' | 'brotliDecompressSync' | 'zstdDecompressSync'>([
  ['gzip', 'gunzipSync'],
  ['deflate', 'inflateSync'],
  ['br', 'brotliDecompressSync'],
  ['zstd', 'zstdDecompressSync'],
])

export interface Body {
  /** As they were sent. A body over the limit has none. */
  readonly bytes?: Uint8Array
  /** Decompressed, or the error to answer with. */
  readonly body: Buffer | ProviderError
}

/** Rejects if the client hangs up first. */
export async function readBody(request: IncomingMessage): Promise<Body> {
  const bytes = Number(request.headers['content-length']) > LIMIT ? undefined : await collect(request)
  return bytes ? { bytes, body: await decodeBody(bytes, request.headers['content-encoding']) } : { body: TOO_LARGE }
}

export function decodeBody(bytes: Buffer, encoding = 'identity'): Body['body'] | Promise<Body['body']> {
  if (bytes.length > LIMIT) return TOO_LARGE
  const name = encoding.toLowerCase()
  return name === 'identity' ? bytes : decompress(bytes, name)
}

function collect(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = []
    let size = 0
    request.on('data', (chunk: Buffer) => {
      size += chunk.length
      if (size <= LIMIT) return void chunks.push(chunk)
      // The rest is read and dropped, since a client that cannot finish writing may never read the answer.
      chunks.length = 0
      resolve(undefined)
    })
    request.on('end', () => resolve(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)))
    request.on('error', reject)
  })
}

async function decompress(bytes: Buffer, encoding: string): Promise<Buffer | ProviderError> {
  const decoder = DECODERS.get(encoding)
  if (!decoder) {
    const known = [...DECODERS.keys()].join(', ')
    return { status: 415, message: `Expected content-encoding to be one of ${known}, but got '${encoding}'.` }
  }

  const zlib = await import('node:zlib')
  try {
    return zlib[decoder](bytes, { maxOutputLength: LIMIT })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return TOO_LARGE
    return { status: 400, message: `The body is not valid ${encoding}: ${messageOf(error)}.` }
  }
}
