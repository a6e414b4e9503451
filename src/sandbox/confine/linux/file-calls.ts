import type { CallName } from './numbers.ts'

/** Which arguments name a file: a path, the descriptor of the folder where that starts, or a descriptor alone. */
export interface FileArguments {
  path?: number
  fd?: number
}

export interface FileCall {
  /** `attributes` are the mode, the owner, the times and the like, which Landlock does not guard. */
  changes: 'content' | 'new entry' | 'entry' | 'attributes'
  files: readonly FileArguments[]
  /** The argument with the flags of `open`. The call is only watched if they ask to write. */
  flags?: number
  /** It acts on a symbolic link itself: always, or if this argument has AT_SYMLINK_NOFOLLOW. */
  noFollow?: true | number
}

const PATH = [{ path: 0 }]
const AT = [{ fd: 0, path: 1 }]
const FD = [{ fd: 0 }]
const TWO_AT = [...AT, { fd: 2, path: 3 }]

/** The system calls that change a file, other than through a descriptor that was opened for writing. */
export const FILE_CALLS: Partial<Record<CallName, FileCall>> = {
  open: { changes: 'content', files: PATH, flags: 1 },
  openat: { changes: 'content', files: AT, flags: 2 },
  creat: { changes: 'content', files: PATH },
  mkdir: { changes: 'new entry', files: PATH, noFollow: true },
  mkdirat: { changes: 'new entry', files: AT, noFollow: true },
  link: { changes: 'new entry', files: [{ path: 1 }], noFollow: true },
  linkat: { changes: 'new entry', files: [{ fd: 2, path: 3 }], noFollow: true },
  symlink: { changes: 'new entry', files: [{ path: 1 }], noFollow: true },
  symlinkat: { changes: 'new entry', files: [{ fd: 1, path: 2 }], noFollow: true },
  rmdir: { changes: 'entry', files: PATH, noFollow: true },
  unlink: { changes: 'entry', files: PATH, noFollow: true },
  unlinkat: { changes: 'entry', files: AT, noFollow: true },
  rename: { changes: 'content', files: [...PATH, { path: 1 }], noFollow: true },
  renameat: { changes: 'content', files: TWO_AT, noFollow: true },
  renameat2: { changes: 'content', files: TWO_AT, noFollow: true },
  // Landlock guards this one only since Linux 6.2.
  truncate: { changes: 'attributes', files: PATH },
  chmod: { changes: 'attributes', files: PATH },
  fchmod: { changes: 'attributes', files: FD },
  fchmodat: { changes: 'attributes', files: AT },
  fchmodat2: { changes: 'attributes', files: AT, noFollow: 3 },
  chown: { changes: 'attributes', files: PATH },
  lchown: { changes: 'attributes', files: PATH, noFollow: true },
  fchown: { changes: 'attributes', files: FD },
  fchownat: { changes: 'attributes', files: AT, noFollow: 4 },
  utime: { changes: 'attributes', files: PATH },
  utimes: { changes: 'attributes', files: PATH },
  utimensat: { changes: 'attributes', files: AT, noFollow: 3 },
  setxattr: { changes: 'attributes', files: PATH },
  lsetxattr: { changes: 'attributes', files: PATH, noFollow: true },
  fsetxattr: { changes: 'attributes', files: FD },
  removexattr: { changes: 'attributes', files: PATH },
  lremovexattr: { changes: 'attributes', files: PATH, noFollow: true },
  fremovexattr: { changes: 'attributes', files: FD },
}
