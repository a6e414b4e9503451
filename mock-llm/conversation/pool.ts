/** Returns a function that swaps a JSON value for an equal one it has seen before. `keyOf` only narrows the search. */
export function createPool<T>(keyOf: (value: T) => string): (value: T) => T {
  const buckets = new Map<string, T[]>()
  return (value) => {
    const key = shorten(keyOf(value))
    const bucket = buckets.get(key)
    if (!bucket) {
      buckets.set(key, [value])
      return value
    }
    const known = bucket.find((candidate) => isSameJson(candidate, value))
    if (known !== undefined) return known

    // Bounded, so that many different values under one key cannot slow every later request.
    if (bucket.unshift(value) > BUCKET_SIZE) bucket.pop()
    return value
  }
}

const BUCKET_SIZE = 16
const KEY_END = 100

// A Map would read all of a long key, and tell the longest apart by their length alone.
function shorten(key: string): string {
  return key.length > 2 * KEY_END ? `${key.length}${key.slice(0, KEY_END)}${key.slice(-KEY_END)}` : key
}

/** Runs on the whole history of every request, so it skips all that `util.isDeepStrictEqual` checks beyond JSON. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false
  if (Array.isArray(a) || Array.isArray(b)) {
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((x, i) => isSameJson(x, b[i]))
  }

  let unmatched = 0
  for (const key in a) {
    if (!isSameJson(a[key as keyof object], b[key as keyof object])) return false
    unmatched++
  }
  for (const _ in b) unmatched--
  return unmatched === 0
}
