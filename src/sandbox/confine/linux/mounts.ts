// Confines the calling thread, and all that it starts, with a mount namespace in which the machine is read-only.
import {
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { AT_FDCWD, O_CLOEXEC, O_PATH, syscall, trySyscall, words } from './syscall.ts'

const CLONE_NEWNS = 0x20000
const OPEN_TREE_CLONE = 1
const AT_RECURSIVE = 0x8000
const MOVE_MOUNT_F_EMPTY_PATH = 4
const MOUNT_ATTR_RDONLY = 1
const MS_PRIVATE = 1 << 18
const PR_CAPBSET_DROP = 24
const CAP_SYS_ADMIN = 21
const CAPABILITY_VERSION_3 = 0x20080522

export interface MountView {
  /** Puts an entry of the machine's /tmp into the private one, read-only. */
  show(name: string): void
  /** Takes the thread back to the machine's own view. What it has started stays confined. */
  leave(): void
}

/**
 * `writable` has real paths, each parent before its children. `standIns` has the folders that take the place of
 * others, such as /tmp. Throws if the thread may not mount.
 */
export function enterMountView(writable: readonly string[], standIns: Readonly<Record<string, string>>): MountView {
  const outside = openSync('/proc/thread-self/ns/mnt', 'r')
  // If this throws, nothing below runs, so the machine's own mounts are never changed.
  syscall('unshare', CLONE_NEWNS)
  const leave = (): void => {
    syscall('setns', outside, CLONE_NEWNS)
    closeSync(outside)
  }
  try {
    const realTmp = build(writable, standIns)
    withholdMounting()
    return {
      show: (name) => realTmp !== undefined && show(realTmp, name),
      leave() {
        if (realTmp !== undefined) closeSync(realTmp)
        leave()
      },
    }
  } catch (error) {
    leave()
    throw error
  }
}

/** Returns a descriptor of the machine's /tmp, if that has been covered. */
function build(writable: readonly string[], standIns: Readonly<Record<string, string>>): number | undefined {
  // First of all, so that no mount of ours spreads to the machine.
  syscall('mount_setattr', AT_FDCWD, '/', AT_RECURSIVE, words(0, 0, MS_PRIVATE, 0), 32)
  // A copy that is made now stays writable.
  const covers = Object.entries(standIns).map(([path, folder]) => ({ path, tree: copyTree(AT_FDCWD, folder) }))
  const folders = writable.map((path) => ({ path, tree: copyTree(AT_FDCWD, path) }))
  syscall('mount_setattr', AT_FDCWD, '/', AT_RECURSIVE, words(MOUNT_ATTR_RDONLY, 0, 0, 0), 32)
  // A sandbox inside ours writes its map of user ids to /proc, and a new terminal gets its mode in /dev/pts.
  for (const path of ['/proc', '/dev/pts'])
    trySyscall('mount_setattr', AT_FDCWD, path, 0, words(0, MOUNT_ATTR_RDONLY, 0, 0), 32)
  const realTmp = '/tmp' in standIns ? openSync('/tmp', O_PATH) : undefined
  for (const { path, tree } of covers) attach(tree, path)
  for (const { path, tree } of folders) {
    const [, name] = /^\/tmp\/([^/]+)\//.exec(path) ?? []
    if (name && realTmp !== undefined && !existsSync(path)) show(realTmp, name)
    mkdirSync(path, { recursive: true })
    attach(tree, path)
  }
  return realTmp
}

function show(realTmp: number, name: string): void {
  const [source, target] = [`/proc/self/fd/${realTmp}/${name}`, `/tmp/${name}`]
  const entry = lstatSync(source, { throwIfNoEntry: false })
  // What is there already has been shown, or is the troupe's own.
  if (!entry || lstatSync(target, { throwIfNoEntry: false })) return
  if (entry.isSymbolicLink()) symlinkSync(readlinkSync(source), target)
  else if (entry.isDirectory()) mkdirSync(target)
  else writeFileSync(target, '')
  if (!entry.isSymbolicLink()) attach(copyTree(realTmp, name), target)
}

function copyTree(from: number, path: string): number {
  return syscall('open_tree', from, path, OPEN_TREE_CLONE | O_CLOEXEC | AT_RECURSIVE)
}

function attach(tree: number, path: string): void {
  syscall('move_mount', tree, '', AT_FDCWD, path, MOVE_MOUNT_F_EMPTY_PATH)
  closeSync(tree)
}

// The thread keeps its own capabilities. A program that it starts cannot mount, even as root.
function withholdMounting(): void {
  const header = Buffer.from(Uint32Array.of(CAPABILITY_VERSION_3, 0).buffer)
  // Two halves, each with the effective, the permitted and the inheritable set. The ambient set follows the last.
  const sets = Buffer.alloc(24)
  syscall('capget', header, sets)
  syscall('capset', header, sets.fill(0, 8, 12).fill(0, 20, 24))
  syscall('prctl', PR_CAPBSET_DROP, CAP_SYS_ADMIN)
}
