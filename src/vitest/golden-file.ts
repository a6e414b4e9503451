import { existsSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect } from 'vitest'
import { decodeText } from '../base/text.ts'
import { snapshotUpdateMode } from '../base/vitest-internals.ts'
import { readGolden } from '../features/goldens/golden.ts'
import type { Task } from './owners.ts'

export interface Mismatch {
  message: string
  actual: string
  expected?: string
}

interface GoldenText {
  text: string
  /** The same run in the words of an earlier release. A file that has these is left as it is. */
  older: string
}

interface Use {
  name: string
  text: string
  title: string
}

const CI_VARIABLES = ['CI', 'GITHUB_ACTIONS', 'TF_BUILD', 'JENKINS_URL', 'TEAMCITY_VERSION']

const usesByFile = new WeakMap<Task['file'], Set<Use>>()

/**
 * Compares `text` with the golden file or, where Vitest would write a snapshot, has it written. `check` can still refuse
 * it by throwing. It is not called if the file differs, because the diff says more.
 */
export function compareWithFile(
  task: Task,
  name: string,
  { text, older }: GoldenText,
  check: () => void,
): Mismatch | undefined {
  // Test files run in separate workers, which could not tell each other of a clash.
  const shown = `__goldens__/${name}.${basename(task.file.filepath)}.txt`
  const file = join(dirname(task.file.filepath), shown)
  const uses = usesByFile.get(task.file) ?? new Set()
  usesByFile.set(task.file, uses)
  // Some file systems ignore case.
  const rival = [...uses].find((use) => use.name.toLowerCase() === name.toLowerCase() && use.text !== text)
  if (rival) {
    const message = `The test '${rival.title}' has already used the golden trace '${rival.name}' for other content. Give each its own name.`
    return { message, actual: text, expected: rival.text }
  }

  const stored = existsSync(file) ? readGolden(decodeText(readFileSync(file), shown), shown) : undefined
  const expected = stored === older ? text : stored
  const isAccepted = expected === text || mayWrite(expected !== undefined)
  if (isAccepted || expected === undefined) check()
  if (!isAccepted) return { message: explain(shown, expected), actual: text, expected }

  const use = { name, text, title: task.name }
  uses.add(use)
  const earlierErrors = task.result?.errors?.length ?? 0
  // Vitest would keep the file snapshot of an attempt that goes on to fail, even past a retry.
  task.context.onTestFinished(async () => {
    const passed = task.result?.state === 'pass' && (task.result.errors?.length ?? 0) === earlierErrors
    if (!passed) uses.delete(use)
    else if (expected !== text) await task.context.expect(text).toMatchFileSnapshot(file)
  })
  return undefined
}

function isCi(): boolean {
  return CI_VARIABLES.some((name) => !['', '0', 'false'].includes(process.env[name] ?? ''))
}

function mayWrite(exists: boolean): boolean {
  const mode = snapshotUpdateMode(expect.getState())
  return !isCi() && (mode === 'all' || (mode === 'new' && !exists))
}

function explain(file: string, expected: string | undefined): string {
  const fix = `run Vitest with -u${isCi() ? ' outside CI, which never writes one,' : ''} and commit the file.`
  if (expected === undefined) return `The golden trace ${file} is missing.\nTo write it, ${fix}`
  const prevents = /^prevents: (.*)/m.exec(expected)?.[1]
  return [
    `The troupe does not match the golden trace ${file}`,
    ...(prevents ? [`It prevents: ${prevents}`] : []),
    `If the change is meant, ${fix}`,
  ].join('\n')
}
