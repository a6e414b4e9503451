import type { Json, LlmUsage } from '../../../mock-llm/internal.ts'

// This errs on the high side for text.
const BYTES_PER_TOKEN = 3
// What the makers' models write at most, unless a request asks for more.
const UNLIMITED_OUTPUT = 128_000
// Some providers do not count reasoning against a request's limit.
const LEAST_OUTPUT = 32_000

/** The most tokens that a request can be billed for, as far as its body shows. */
export function worstCaseOf(body: Json): LlmUsage {
  const { max_completion_tokens, max_tokens, max_output_tokens, n, generationConfig: gemini } = body
  const limit = Number(max_completion_tokens ?? max_tokens ?? max_output_tokens ?? gemini?.maxOutputTokens)
  const replies = Number(n ?? gemini?.candidateCount) || 1
  return {
    input: Math.ceil(Buffer.byteLength(JSON.stringify(body)) / BYTES_PER_TOKEN),
    output: Math.max(limit || UNLIMITED_OUTPUT, LEAST_OUTPUT) * replies,
  }
}
