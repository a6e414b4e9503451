/** A copy that JSON can carry. Functions are left out, and a body that is a stream stays unread. */
export function snapshot(value: unknown, parents: readonly unknown[] = []): unknown {
  if (typeof value === 'bigint') return String(value)
  if (typeof value === 'function' || typeof value === 'symbol') return undefined
  if (typeof value !== 'object' || value === null) return value
  if (parents.includes(value)) return '[circular]'
  if (value instanceof Request)
    return { method: value.method, url: value.url, headers: Object.fromEntries(value.headers) }
  if (value instanceof Response) return { status: value.status, headers: Object.fromEntries(value.headers) }
  if (value instanceof Date || value instanceof URL) return value.toJSON()
  if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`
  const copy = (item: unknown): unknown => snapshot(item, [...parents, value])
  if (Array.isArray(value) || value instanceof Set) return [...value].map(copy)
  const entries = value instanceof Map ? [...value] : Object.entries(value)
  if (value instanceof Error) entries.push(['name', value.name], ['message', value.message])
  return Object.fromEntries(entries.map(([key, item]) => [String(key), copy(item)]))
}
