/** Returns a function that swaps a JSON value for an equal one it has seen before. `keyOf` only narrows the search. */
export function createPool<T>(keyOf: (value: T) => string): (value: T) => T {
  const buckets = new Map<string, T[]>()
  return (value) => {
    const key = keyOf(value)
    const bucket = buckets.get(key) ?? []
    const known = bucket.find((candidate) => isSameJson(candidate, value))
    if (known !== undefined) return known

    // Bounded, so that many different values under one key cannot slow every later request.
    if (bucket.unshift(value) > BUCKET_SIZE) bucket.pop()
    buckets.set(key, bucket)
    return value
  }
}

const BUCKET_SIZE = 16

/** Runs on the whole history of every request, so it skips all that `util.isDeepStrictEqual` checks beyond JSON. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false
  if (Array.isArray(a) || Array.isArray(b)) {
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((x, i) => isSameJson(x, b[i]))
  }

  const keys = Object.keys(a) as (keyof object)[]
  return keys.length === Object.keys(b).length && keys.every((key) => isSameJson(a[key], b[key]))
}
