import { inject } from 'vitest'

/** Whether TROUPE_HOSTS selects all of these. A selected host that is missing fails its tests. */
export function isSelected(...names) {
  return names.every((name) => (inject('hosts') ?? ['dsh']).includes(name))
}

/** A plain `pnpm test:e2e` leaves the slow suites out. Any TROUPE_HOSTS, or a file filter, runs them. */
export const isQuick = inject('isQuick') ?? false
