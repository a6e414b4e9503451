/** Each chunk stands for one token, of which the model was certain. `top` is the request's `top_logprobs`. */
export function logprobsOf(chunks: readonly string[], top: unknown): object[] {
  return chunks.map((token) => {
    const entry = { token, logprob: 0, bytes: [...Buffer.from(token)] }
    return { ...entry, top_logprobs: top ? [entry] : [] }
  })
}
