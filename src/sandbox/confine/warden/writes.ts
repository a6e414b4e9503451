// The kernel refuses a write by itself. This finds out that it will, so that a failure can say so, and refuses the
// changes that Landlock lets through.
import { lstatSync } from 'node:fs'
import type { FileCall } from '../linux/file-calls.ts'
import type { Answer, HeldCall } from '../linux/held-call.ts'
import { INNER_SANDBOX_REQUEST } from '../protocol.ts'
import type { InnerSandbox } from './inner-sandboxes.ts'
import { absolutePath, realPath } from './paths.ts'

const AT_SYMLINK_NOFOLLOW = 0x100
// Python tries to cache each module that it imports, and does not mind if it cannot. bubblewrap builds a root of its own.
const NOT_WORTH_TELLING = /(\/__pycache__|^\/(new|old)root)(\/|$)/

export interface WriteRules {
  isWritable(path: string): boolean
  /** Whether the warden has to refuse a change of attributes, because the kernel will not. */
  guardsAttributes: boolean
  onRefusal(path: string): void
  /** The caller's sandbox inside ours, which only the warden enforces. */
  inner?: InnerSandbox
  openInnerSandbox(): void
}

export function superviseWrite(call: HeldCall, { changes, files, noFollow }: FileCall, rules: WriteRules): Answer {
  const follows = typeof noFollow === 'number' ? !(call.integer(noFollow) & AT_SYMLINK_NOFOLLOW) : !noFollow
  const paths = files
    .map(({ path, fd }) => {
      const given = path === undefined ? '' : call.readString(call.pointer(path))
      return absolutePath(call, given, fd === undefined ? undefined : call.integer(fd))
    })
    // The descriptor of a pipe or a socket has no path.
    .flatMap((path) => (path.startsWith('/') ? realPath(path, follows) : []))
  if (paths[0] === INNER_SANDBOX_REQUEST) {
    rules.openInnerSandbox()
    return 'pretend'
  }
  const exists = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined
  // `mkdir -p` tries each folder on the way, and `rm -f` what is not there.
  const wouldChange = (path: string): boolean => changes === 'content' || exists(path) !== (changes === 'new entry')
  const ordinary = paths.filter((path) => !/^\/(dev|proc)\//.test(path))
  if (rules.inner && ordinary.some((path) => !rules.inner?.isWritable(path) && wouldChange(path))) return 'EROFS'
  const outside = ordinary.find((path) => !rules.isWritable(path) && wouldChange(path))
  if (outside === undefined) return 'allow'
  if (!NOT_WORTH_TELLING.test(outside)) rules.onRefusal(outside)
  return changes === 'attributes' && rules.guardsAttributes ? 'EACCES' : 'allow'
}
