import { relative } from 'node:path'

/** The command that opens a trace, ready for a shell. */
export function showCommand(dir: string): string {
  const path = relative(process.cwd(), dir)
  return `troupe show ${/^[\w./\\-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`}`
}
