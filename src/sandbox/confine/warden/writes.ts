// The kernel refuses most writes by itself. This finds out that it will, so that the test hears of it, and refuses those
// that the kernel lets through.
import { constants, lstatSync, readFileSync, type Stats } from 'node:fs'
import type { FileCall } from '../linux/file-calls.ts'
import type { Answer, HeldCall } from '../linux/held-call.ts'
import { INNER_SANDBOX_REQUEST } from '../protocol.ts'
import type { InnerSandbox } from './inner-sandboxes.ts'
import { absolutePath, realPath } from './paths.ts'

const AT_SYMLINK_NOFOLLOW = 0x100
// Python tries to cache each module that it imports, and a terminal to record a login. Neither minds if it cannot.
// bubblewrap builds a root of its own.
const NOT_WORTH_TELLING = /(\/__pycache__|^\/(new|old)root|^\/run\/utmp|^\/var\/log\/(wtmp|lastlog))(\/|$)/
/** A command line, with a null byte after each word, of git's commands that only read. */
const READING_GIT = /^[^\0]*git\0(-[Cc]\0[^\0]*\0|--[^\0]*\0)*(status|diff|describe)\0/
const NO_FILE = /^\/(proc|dev(?!\/shm(\/|$)))\//

export interface WriteRules {
  /** What has to refuse a change of the path, if it is not allowed. */
  guardOf(path: string): 'the kernel' | 'the kernel, but for attributes' | 'the supervisor' | undefined
  /** `isLoss` is for a call that would remove or overwrite what is there. */
  onRefusal(path: string, isLoss: boolean): void
  /** The caller's sandbox inside ours, which only the supervisor enforces. */
  inner?: InnerSandbox
  openInnerSandbox(): void
}

export function superviseWrite(call: HeldCall, fileCall: FileCall, rules: WriteRules): Answer {
  const { changes, files, noFollow } = fileCall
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
  // `mkdir -p` tries each folder on the way, and `rm -f` what is not there.
  const wouldChange = (path: string): boolean =>
    changes === 'content' || (entryAt(path) !== undefined) !== (changes === 'new entry')
  const ordinary = paths.filter((path) => path !== '/dev/null' && (!NO_FILE.test(path) || isDisk(path)))
  if (rules.inner && ordinary.some((path) => !rules.inner?.isWritable(path) && wouldChange(path))) return 'EROFS'
  const outside = ordinary.find((path) => rules.guardOf(path) && wouldChange(path))
  if (outside === undefined) return 'allow'
  if (!NOT_WORTH_TELLING.test(outside) && !refreshesGitIndex(call, outside))
    rules.onRefusal(outside, destroys(call, fileCall) && entryAt(outside) !== undefined)
  const guard = isDisk(outside) ? 'the supervisor' : rules.guardOf(outside)
  return guard === 'the kernel' || (guard !== 'the supervisor' && changes !== 'attributes') ? 'allow' : 'EACCES'
}

// `git status` tries to save what it has learnt, and does without. The same lock is all that stops `git reset --hard`.
function refreshesGitIndex({ thread }: HeldCall, path: string): boolean {
  return path.endsWith('/index.lock') && READING_GIT.test(readFileSync(`/proc/${thread}/cmdline`, 'latin1'))
}

function entryAt(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false })
}

// A read-only mount does not keep root from writing to a disk.
function isDisk(path: string): boolean {
  return entryAt(path)?.isBlockDevice() === true
}

// A database opens its file to read and write before it knows whether it will write, and a lock opens one only if it is new.
function destroys(call: HeldCall, { changes, flags }: FileCall): boolean {
  if (flags === undefined) return changes === 'content' || changes === 'entry' || call.name === 'truncate'
  const { O_WRONLY, O_TRUNC, O_APPEND, O_EXCL } = constants
  return (call.integer(flags) & (O_WRONLY | O_TRUNC | O_APPEND)) !== 0 && (call.integer(flags) & O_EXCL) === 0
}
