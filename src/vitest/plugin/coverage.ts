import convert from 'ast-v8-to-istanbul'
import { parseAstAsync, type Vitest } from 'vitest/node'
import { isInCoverage } from '../../base/vitest-internals.ts'
import type { Counts } from '../../features/coverage/types.ts'
import { takeFiles } from './take-files.ts'

/** The part of Istanbul's map that we use. Vitest's type for it is `unknown`. */
export interface CoverageMap {
  data: Record<string, { s: Record<string, number> }>
  addFileCoverage(file: object): void
}

/** Adds what the agents' probes have counted to Vitest's own coverage. */
export async function addCoverage(map: CoverageMap, dir: string, vitest: Vitest): Promise<void> {
  const replaced = new Set<string>()
  for (const { result } of takeFiles<Counts>(dir)) {
    for (const { url, code, functions } of result) {
      const files = await convert({ code, ast: parseAstAsync(code), coverage: { url, functions } }).catch((error) => {
        vitest.logger.warn(`agent-troupe leaves ${url} out of the coverage report: ${error.message}`)
        return {}
      })
      for (const [path, file] of Object.entries(files)) {
        if (!isInCoverage(vitest, path)) continue
        // Vitest has listed the file as untested, from another compiler's output, whose columns need not match ours.
        if (!replaced.has(path) && !Object.values(map.data[path]?.s ?? {}).some(Boolean)) delete map.data[path]
        replaced.add(path)
        map.addFileCoverage(file)
      }
    }
  }
}
