// Runs first in each Node process of a troupe that has called `intercept()` or named a helper.
import { syncBuiltinESMExports } from 'node:module'
import { interceptClock } from './clock.ts'
import { interceptConnections } from './connections.ts'
import { interceptFiles } from './files.ts'
import { interceptProcesses } from './processes.ts'
import { Self } from './self.ts'

export function start({ dir, agent }: { dir: string; agent: string }, flag: string): void {
  const self = new Self(dir, agent)
  const { intercepts } = self.instructions
  interceptProcesses(self, flag)
  if (self.relayFor) return
  if (intercepts.includes('connections')) interceptConnections(self)
  // Under Bun, the names that a plugin imports from node:fs would stay the original functions.
  if (process.versions.bun || intercepts.length === 0) return
  if (intercepts.includes('files')) interceptFiles(self)
  if (intercepts.includes('clock')) interceptClock(self)
  syncBuiltinESMExports()
}
