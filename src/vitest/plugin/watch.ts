import { normalize, resolve } from 'node:path'
import type { Vitest } from 'vitest/node'
import type { LoadedPath } from '../../features/watch/report-paths.ts'
import { isInside } from '../../sandbox/files.ts'
import { findImports, type Resolver } from './imports.ts'
import { takeFiles } from './take-files.ts'

/** Reruns a test file when what its agents load changes. Call the function that it returns after each run. */
export function watchLoadedFiles(vitest: Vitest, dir: string): () => Promise<void> {
  const { watcher, environments } = vitest.vite
  const pathsByTest = new Map<string, Set<string>>()
  const resolveImport: Resolver = async (specifier, importer) =>
    (await environments.ssr?.pluginContainer.resolveId(specifier, importer).catch(() => undefined))?.id

  const onChange = (file: string): void => {
    // A plugin's folder may be the whole project, and each run would then start the next one.
    if (outputsOf(vitest).some((output) => isInside(output, normalize(file)))) return
    for (const [test, paths] of pathsByTest)
      if ([...paths].some((path) => isInside(path, normalize(file)))) vitest.watcher.onFileChange(test)
  }
  for (const event of ['change', 'add', 'unlink'] as const) watcher.on(event, onChange)

  return async () => {
    for (const [test, loaded] of Map.groupBy(takeFiles<LoadedPath>(dir), (each) => each.test)) {
      // Earlier paths stay: a run that failed early, or ran one test only, has not loaded them all.
      const paths = pathsByTest.get(test) ?? new Set()
      pathsByTest.set(test, paths)
      for (const path of new Set(loaded.map((each) => each.path)))
        for (const file of await findImports(path, resolveImport)) paths.add(file)
      watcher.add([...paths].filter((path) => !isInside(vitest.config.root, path)))
    }
  }
}

/** The files and folders that a run writes. */
function outputsOf({ config: { root, coverage, outputFile = {}, attachmentsDir } }: Vitest): string[] {
  const reports = typeof outputFile === 'string' ? [outputFile] : Object.values(outputFile)
  const traces = process.env.TROUPE_TRACE_DIR || 'test-results'
  return [coverage.reportsDirectory, attachmentsDir, '.vitest', traces, ...reports].flatMap((path) =>
    path ? resolve(root, path) : [],
  )
}
