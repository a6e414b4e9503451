import { createRequire } from 'node:module'
import type { Media } from './media.ts'

export type MediaProvider = 'openai' | 'anthropic' | 'google'

interface Size {
  readonly width: number
  readonly height: number
}

// Providers scale a picture down, and then charge for each square tile or patch of it.
const PICTURE: Record<MediaProvider, (size: Size, model: string, detail: unknown) => number> = {
  openai(size, model, detail) {
    if (detail === 'low') return 85
    if (/^(?:gpt-4\.1|gpt-5|o4)-(?:mini|nano)/.test(model)) return Math.min(squares(size, 32), 1536)
    return 85 + 170 * squares(shrink(shrink(size, Math.max, 2048), Math.min, 768), 512)
  },
  anthropic(size, model) {
    const isSharp = /opus-4-[7-9]|claude-[a-z]+-[5-9]/.test(model)
    return Math.min(squares(shrink(size, Math.max, isSharp ? 2576 : 1568), 28), isSharp ? 4784 : 1568)
  },
  google: (size, model) => (/gemini-[3-9]/.test(model) ? 1120 : 258 * squares(shrink(size, Math.max, 3072), 768)),
}

// OpenAI and Anthropic take both the text and a picture of each page, so their figures stand for a typical page.
const PDF_PAGE: Record<MediaProvider, number> = { openai: 1300, anthropic: 2300, google: 258 }
// Anthropic's models take no audio.
const AUDIO_SECOND: Record<MediaProvider, number> = { openai: 10, anthropic: 0, google: 32 }
const VIDEO_SECOND = 263

// These stand in for what cannot be read: the size of a picture given by URL, and the length of all but WAV files.
const USUAL_SIZE: Size = { width: 1024, height: 1024 }
const USUAL_AUDIO_BYTES_A_SECOND = 16_000
const USUAL_VIDEO_BYTES_A_SECOND = 250_000
// Enough base64 to reach a JPEG's size behind its thumbnail and colour profile.
const HEADER_LENGTH = 200_000

/** What the provider would count for a file. Nothing for a kind of file that it reads as text. */
export function mediaTokens(
  { type, base64, detail }: Media,
  provider: MediaProvider,
  model: string,
): number | undefined {
  if (type.startsWith('image/')) return PICTURE[provider](sizeOf(base64), model, detail)
  if (type === 'application/pdf') return PDF_PAGE[provider] * countPages(base64)
  const bytes = Buffer.byteLength(base64, 'base64')
  if (type.startsWith('audio/')) return Math.ceil((AUDIO_SECOND[provider] * bytes) / audioRate(base64))
  return type.startsWith('video/') ? Math.ceil((VIDEO_SECOND * bytes) / USUAL_VIDEO_BYTES_A_SECOND) : undefined
}

function sizeOf(base64: string): Size {
  // Loaded here, so that a mock that sees no picture starts without it.
  const { imageMeta } = createRequire(import.meta.url)('image-meta') as typeof import('image-meta')
  try {
    const { width, height } = imageMeta(Buffer.from(base64.slice(0, HEADER_LENGTH), 'base64'))
    return width && height ? { width, height } : USUAL_SIZE
  } catch {
    return USUAL_SIZE
  }
}

/** Scales a picture down until the side that `pick` chooses is within the limit. */
function shrink({ width, height }: Size, pick: (a: number, b: number) => number, limit: number): Size {
  const scale = Math.min(limit / pick(width, height), 1)
  return { width: Math.round(width * scale), height: Math.round(height * scale) }
}

function squares({ width, height }: Size, side: number): number {
  return Math.ceil(width / side) * Math.ceil(height / side)
}

/** A file whose page objects are compressed counts as one page. */
function countPages(base64: string): number {
  return (
    Buffer.from(base64, 'base64')
      .toString('latin1')
      .match(/\/Type\s*\/Page\b/g)?.length ?? 1
  )
}

/** Bytes a second. A WAV file states them in its header. */
function audioRate(base64: string): number {
  const header = Buffer.from(base64.slice(0, 44), 'base64')
  const isWav = header.length >= 32 && header.toString('latin1', 8, 16) === 'WAVEfmt '
  return (isWav && header.readUInt32LE(28)) || USUAL_AUDIO_BYTES_A_SECOND
}
