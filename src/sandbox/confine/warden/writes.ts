// The kernel refuses a write by itself. This finds out that it will, so that a failure can say so, and refuses the
// changes that Landlock lets through.
import { lstatSync } from 'node:fs'
import type { FileCall } from '../linux/file-calls.ts'
import type { Answer, HeldCall } from '../linux/held-call.ts'
import { absolutePath, realPath } from './paths.ts'

const AT_SYMLINK_NOFOLLOW = 0x100
// Python tries to cache each module that it imports, and does not mind if it cannot. bubblewrap builds a root of its own.
const NOT_WORTH_TELLING = /(\/__pycache__|^\/(new|old)root)(\/|$)/

export interface WriteRules {
  isWritable(path: string): boolean
  /** Whether the warden has to refuse a change of attributes, because the kernel will not. */
  guardsAttributes: boolean
  onRefusal(path: string): void
}

export function superviseWrite(call: HeldCall, { changes, files, noFollow }: FileCall, rules: WriteRules): Answer {
  const follows = typeof noFollow === 'number' ? !(call.integer(noFollow) & AT_SYMLINK_NOFOLLOW) : !noFollow
  const outside = files
    .map(({ path, fd }) => {
      const given = path === undefined ? '' : call.readString(call.pointer(path))
      return absolutePath(call, given, fd === undefined ? undefined : call.integer(fd))
    })
    // The descriptor of a pipe or a socket has no path.
    .flatMap((path) => (path.startsWith('/') ? realPath(path, follows) : []))
    .find((path) => !rules.isWritable(path))
  if (outside === undefined) return 'allow'
  const exists = lstatSync(outside, { throwIfNoEntry: false }) !== undefined
  // `mkdir -p` tries each folder on the way, and `rm -f` what is not there.
  const wouldChange = changes === 'content' || exists !== (changes === 'new entry')
  if (wouldChange && !NOT_WORTH_TELLING.test(outside)) rules.onRefusal(outside)
  return wouldChange && changes === 'attributes' && rules.guardsAttributes ? 'EACCES' : 'allow'
}
