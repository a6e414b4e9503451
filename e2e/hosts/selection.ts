import { inject } from 'vitest'

/** Whether TROUPE_HOSTS selects all of these. A selected host that is missing fails its tests. */
export function isSelected(...names) {
  return names.every((name) => (inject('hosts') ?? ['dsh']).includes(name))
}
