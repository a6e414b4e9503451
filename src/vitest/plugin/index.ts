import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Plugin } from 'vitest/config'
import type { Vitest } from 'vitest/node'
import { PLUGIN_DIR } from '../../base/plugin-dir.ts'
import type { CoverageMap } from './coverage.ts'
import { watchLoadedFiles } from './watch.ts'

// Several projects of one run can have the plugin.
const configured = new WeakSet<object>()

/**
 * Lets Vitest see into agents: `--watch` reruns the tests of a plugin that you edit, and `--coverage` counts its lines.
 *
 * @example
 * export default defineConfig({ plugins: [troupe()] })
 */
export function troupe(): Plugin {
  return { name: 'agent-troupe', configureVitest: ({ vitest }) => configure(vitest) }
}

function configure(vitest: Vitest): void {
  if (configured.has(vitest.config)) return
  configured.add(vitest.config)
  const dir = mkdtempSync(join(tmpdir(), 'vitest-troupe-'))
  process.env[PLUGIN_DIR] = dir
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }))
  const [coverage, watch] = [join(dir, 'coverage'), join(dir, 'watch')]
  mkdirSync(coverage)
  if (vitest.config.watch) mkdirSync(watch)

  // It comes first, so that other reporters get the whole coverage, and announce the end of a run when we are watching.
  vitest.config.reporters.unshift({
    onTestRunEnd: vitest.config.watch ? watchLoadedFiles(vitest, watch) : undefined,
    onCoverage: async (map: unknown) =>
      (await import('./coverage.ts')).addCoverage(map as CoverageMap, coverage, vitest),
  })
}
