import type { IncomingMessage } from 'node:http'
import { messageOf } from '../values.ts'
import type { ProviderError } from '../wire/format.ts'

const LIMIT = 64 * 1024 * 1024
const TOO_LARGE: ProviderError = { status: 413, message: 'The body is over the limit of 64 MB.' }
const DECODERS = new Map<string, 'gunzipSync' | 'inflateSync' | 'brotliDecompressSync' | 'zstdDecompressSync'>([
  ['gzip', 'gunzipSync'],
  ['deflate', 'inflateSync'],
  ['br', 'brotliDecompressSync'],
  ['zstd', 'zstdDecompressSync'],
])

/** Gives the body as text, or the error to answer with. Rejects if the client hangs up first. */
export async function readBody(request: IncomingMessage): Promise<string | ProviderError> {
  const bytes = Number(request.headers['content-length']) > LIMIT ? undefined : await collect(request)
  if (!bytes) return TOO_LARGE

  const encoding = request.headers['content-encoding']?.toLowerCase() ?? 'identity'
  return encoding === 'identity' ? bytes.toString() : decompress(bytes, encoding)
}

function collect(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = []
    let size = 0
    request.on('data', (chunk: Buffer) => {
      size += chunk.length
      if (size <= LIMIT) chunks.push(chunk)
      else resolve(undefined)
    })
    request.on('end', () => resolve(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)))
    request.on('error', reject)
  })
}

async function decompress(bytes: Buffer, encoding: string): Promise<string | ProviderError> {
  const decoder = DECODERS.get(encoding)
  if (!decoder) {
    const known = [...DECODERS.keys()].join(', ')
    return { status: 415, message: `Expected content-encoding to be one of ${known}, but got '${encoding}'.` }
  }

  const zlib = await import('node:zlib')
  try {
    return zlib[decoder](bytes, { maxOutputLength: LIMIT }).toString()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return TOO_LARGE
    return { status: 400, message: `The body is not valid ${encoding}: ${messageOf(error)}.` }
  }
}
