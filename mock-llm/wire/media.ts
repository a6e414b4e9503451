import { isRecord } from '../../src/base/values.ts'

/** A picture, a recording or another file in a request. */
export interface Media {
  /** A MIME type. Only its start is known for some, such as `image/`. */
  readonly type: string
  /** `''` if the request only names the file, by a URL or an id. */
  readonly base64: string
  /** OpenAI's setting for a picture. */
  readonly detail?: unknown
}

/** The files at any depth of some JSON, in the spellings of all the wire formats. */
export function* findMedia(value: unknown): Iterable<Media> {
  if (typeof value !== 'object' || value === null) return
  const media = isRecord(value) ? asMedia(value) : undefined
  if (media) yield media
  else for (const inner of Object.values(value)) yield* findMedia(inner)
}

function asMedia(part: Record<string, unknown>): Media | undefined {
  const blob = part.inlineData ?? part.inline_data ?? part.fileData ?? (part.type ? undefined : part.file_data)
  if (isRecord(blob)) return read(blob.data, blob.mimeType ?? blob.mime_type)

  // Chat Completions nests the fields under the name of the type.
  const nested = part[String(part.type)]
  const fields = isRecord(nested) ? nested : part
  switch (part.type) {
    case 'image_url':
    case 'input_image':
    case 'computer_screenshot':
      return { ...read(fields.url ?? fields.image_url, 'image/'), detail: fields.detail }
    case 'input_audio':
      return read(fields.data ?? fields.audio_url, 'audio/')
    case 'file':
    case 'input_file':
      return read(fields.file_data, 'application/pdf')
    case 'image':
    case 'document': {
      const { source } = part
      if (!isRecord(source) || source.type === 'text' || source.type === 'content') return undefined
      return read(source.data, source.media_type ?? (part.type === 'image' ? 'image/' : 'application/pdf'))
    }
    default:
      return undefined
  }
}

function read(data: unknown, type: unknown): Media {
  if (typeof data !== 'string' || /^https?:/.test(data)) return { type: String(type), base64: '' }
  const [header = '', declared] = /^data:([^;,]*)[^,]*,/.exec(data) ?? []
  return { type: declared || String(type), base64: data.slice(header.length) }
}
