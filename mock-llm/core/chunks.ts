/** Cuts text after every `size` code points, so never inside a surrogate pair. */
export function splitChunks(text: string, size: number): string[] {
  const chunks: string[] = []
  for (let start = 0, end = 0; start < text.length; start = end) {
    for (let count = 0; count < size && end < text.length; count++) {
      end += (text.codePointAt(end) as number) > 0xffff ? 2 : 1
    }
    chunks.push(text.slice(start, end))
  }
  return chunks
}
