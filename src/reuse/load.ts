import type { HomePool } from './pool.ts'

export type { Lease } from './lease.ts'
export type { HomePool }

/** Only a test file that uses `reuse` loads the rest of this folder. */
export async function loadHomePool(): Promise<HomePool> {
  return new (await import('./pool.ts')).HomePool()
}
