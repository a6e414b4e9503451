import { isIntegerFrom } from '../../src/base/values.ts'
import { hashText } from './hash.ts'
import { MalformedRequest } from './malformed.ts'

const MAX_DIMENSIONS = 8192
// Each word adds to this many dimensions, so that one collision between two words matters little.
const SPREAD = 8

/** A vector of length 1 that depends only on the text. Texts that share words are closer than texts that do not. */
export function embed(text: string, dimensions: unknown): Float32Array {
  if (!isIntegerFrom(dimensions, 1, MAX_DIMENSIONS)) {
    throw new MalformedRequest('the dimensions', `an integer from 1 to ${MAX_DIMENSIONS}`, dimensions)
  }
  const vector = new Float32Array(dimensions)
  // The whole text counts as one more word, so the same words in another order give another vector.
  for (const word of [text, ...(text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu) ?? [])]) {
    let hash = hashText(word)
    for (let count = 0; count < SPREAD; count++) {
      hash = hashText(String(hash))
      const index = (hash >>> 8) % dimensions
      vector[index] = (vector[index] as number) + (hash & 255) - 127.5
    }
  }
  const length = Math.hypot(...vector)
  return length > 0 ? vector.map((value) => value / length) : vector.fill(dimensions ** -0.5)
}
