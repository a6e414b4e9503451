import { randomUUID } from 'node:crypto'
import { existsSync, statSync, writeFileSync } from 'node:fs'
import { isAbsolute, join, sep } from 'node:path'
import { pluginDir } from '../../base/plugin-dir.ts'
import { vitestTestFile } from '../../base/vitest-internals.ts'
import type { Extension } from '../../core/extension.ts'
import { isInside } from '../../sandbox/files.ts'

/** Says that the agents of a test file load a path. */
export interface LoadedPath {
  test: string
  path: string
}

/** In watch mode, tells the Vitest plugin which paths this file's agents load. */
export function reportPaths(home: string): Extension | undefined {
  const [dir, test] = [pluginDir('watch'), vitestTestFile()]
  if (!dir || !test || !existsSync(dir)) return undefined
  const onPath = (path: string): void =>
    writeFileSync(join(dir, `${randomUUID()}.json`), JSON.stringify({ test, path } satisfies LoadedPath))
  // A script can also reach its interpreter as a plain argument.
  const isUsersScript = (arg: string): boolean =>
    isAbsolute(arg) &&
    !arg.includes(`${sep}node_modules${sep}`) &&
    !isInside(home, arg) &&
    existsSync(arg) &&
    statSync(arg).isFile()
  return {
    onPath,
    command([, ...args]) {
      for (const arg of args.filter(isUsersScript)) onPath(arg)
      return undefined
    },
  }
}
