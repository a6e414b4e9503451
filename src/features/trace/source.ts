// Copies lines of the test into its trace, which is often read on another machine.
import { readFileSync } from 'node:fs'
import { relative, sep } from 'node:path'
import { findUserLine } from '../../base/user-frame.ts'
import type { SourceLines } from './format.ts'

// A bundled file can be one endless line.
const LINE_LIMIT = 300

/** Gives a function that finds the user's line in a stack, with `around` lines on either side of it. */
export function sourceReader(root: string): (stack: string | undefined, around: number) => SourceLines | undefined {
  const files = new Map<string, string[]>()
  return (stack, around) => {
    const place = findUserLine(stack)
    if (!place) return undefined
    const { file, line } = place
    const all = files.get(file) ?? readLines(file)
    files.set(file, all)
    const first = Math.max(1, line - around)
    const lines = all.slice(first - 1, line + around).map((text) => text.slice(0, LINE_LIMIT))
    return { file: relative(root, file).replaceAll(sep, '/'), line, first, lines }
  }
}

function readLines(file: string): string[] {
  try {
    return readFileSync(file, 'utf8').split(/\r?\n/)
  } catch {
    // A virtual module has a name but no file.
    return []
  }
}
