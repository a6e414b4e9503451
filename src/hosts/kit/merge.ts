import { isRecord } from '../../base/values.ts'

/** Objects are merged and arrays joined. Any other value of `theirs` wins. */
export function merge(ours: unknown, theirs: unknown): unknown {
  if (Array.isArray(ours) && Array.isArray(theirs)) return [...ours, ...theirs]
  if (!isRecord(ours) || !isRecord(theirs)) return theirs
  const merged = Object.entries(theirs).map(([key, value]) => [key, merge(ours[key], value)])
  return { ...ours, ...Object.fromEntries(merged) }
}
