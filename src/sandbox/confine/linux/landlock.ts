// Confines the calling thread for good, and all that it starts, with Landlock. That needs no privilege.
import { closeSync, existsSync, openSync } from 'node:fs'
import { O_PATH, syscall, words } from './syscall.ts'

const CREATE_RULESET_VERSION = 1
const RULE_PATH_BENEATH = 1
const WRITE_FILE = 1 << 1
/** The rights to remove each kind of file, to make it, and to move it to another folder. */
const CHANGE_FOLDER = 0b11_1111_1111 << 4
const TRUNCATE = 1 << 14
const HARMLESS = ['null', 'zero', 'full', 'random', 'urandom', 'tty', 'ptmx', 'pts'].map((name) => `/dev/${name}`)

/** Throws if the kernel has no Landlock that will do. */
export function restrictWrites(writable: readonly string[]): void {
  const version = syscall('landlock_create_ruleset', 0, 0, CREATE_RULESET_VERSION)
  if (version < 2) throw new Error('Landlock before Linux 5.19 cannot allow a file to move between folders')
  const fileRights = WRITE_FILE | (version >= 3 ? TRUNCATE : 0)
  const ruleset = syscall('landlock_create_ruleset', words(fileRights | CHANGE_FOLDER), 8, 0)
  const allow = (path: string, rights: number): void => {
    if (!existsSync(path)) return
    const fd = openSync(path, O_PATH)
    syscall('landlock_add_rule', ruleset, RULE_PATH_BENEATH, words(rights, fd), 0)
    closeSync(fd)
  }
  for (const path of [...writable, '/dev/shm']) allow(path, fileRights | CHANGE_FOLDER)
  for (const path of [...HARMLESS, '/proc']) allow(path, fileRights)
  syscall('landlock_restrict_self', ruleset, 0)
  closeSync(ruleset)
}
