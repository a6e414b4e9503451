import type { ParsedRequest } from './format.ts'
import { asRecord } from './malformed.ts'
import { findMedia } from './media.ts'
import { type MediaProvider, mediaTokens } from './media-tokens.ts'

export const CHARACTERS_PER_TOKEN = 4

export function textTokens(characters: number): number {
  return Math.ceil(characters / CHARACTERS_PER_TOKEN)
}

/** The estimate for a model request whose body has this many bytes. */
export function requestTokens(parsed: ParsedRequest, bodyLength: number, provider: MediaProvider): number {
  const { system, messages, tools, model } = parsed
  const length = parsed.isRecalled ? JSON.stringify([system, messages, tools]).length : bodyLength
  const attachments = messages.filter((message) => message.attachments).map((message) => message.attachments)
  return estimate(length, attachments, provider, model)
}

/** The estimate for the body of a route that counts tokens. */
export function countTokens(body: string, provider: MediaProvider, model?: string): number {
  const fields = asRecord(JSON.parse(body), 'the body')
  return estimate(body.length, fields, provider, model ?? String(fields.model))
}

/** Counted as text, one screenshot would fill the context window and make the host compact the conversation. */
function estimate(length: number, content: unknown, provider: MediaProvider, model: string): number {
  let characters = length
  let tokens = 0
  for (const media of findMedia(content)) {
    characters -= media.base64.length
    tokens += mediaTokens(media, provider, model) ?? textTokens(Buffer.byteLength(media.base64, 'base64'))
  }
  return textTokens(characters) + tokens
}
