// Base64 in a data URL, as OpenAI's formats send it, or in a `data` field, as Anthropic's and Gemini's do.
const ENCODED_FILE = /(?:;base64,|"data": ?")[\w+/=-]*/g
// About 1,500 tokens, which is what providers charge for a large picture.
const MAX_FILE_LENGTH = 6000

/**
 * The length of a request's body, for an estimate of its tokens. The bytes of a picture are not text: counted as such,
 * one screenshot would fill the context window and make the host compact the conversation.
 */
export function inputLength(body: string): number {
  let { length } = body
  for (const [file] of body.matchAll(ENCODED_FILE)) length -= Math.max(file.length - MAX_FILE_LENGTH, 0)
  return length
}
