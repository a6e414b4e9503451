// Confines this process, and then becomes the program. Arguments: an Entry as JSON, and a command line for `env`.
import { constants } from 'node:os'
import { forbidNewPrivileges, installFilter } from './filter.ts'
import { sendDescriptor } from './hand-over.ts'
import { restrictWrites } from './landlock.ts'
import { becomeProgram } from './spawn.ts'
import { declare, trySyscall } from './syscall.ts'

export interface Entry {
  /** The folders for Landlock, unless a mount namespace guards the files. */
  writable?: string[]
  /** The name of the socket that takes the filter's descriptor, if there is to be a filter. */
  supervisor?: string
  /** The descriptors that the program inherits. */
  descriptors: number[]
}

const [F_SETFD, SIG_DFL] = [2, 0]

const [entry = '', ...commandLine] = process.argv.slice(2)
const { writable, supervisor, descriptors }: Entry = JSON.parse(entry)
// Node has marked each descriptor to be closed, and ignores these two signals. The program would inherit both.
for (const fd of descriptors) trySyscall('fcntl', fd, F_SETFD, 0)
for (const name of ['SIGPIPE', 'SIGXFSZ'] as const) declare('signal', 'long', 2)(constants.signals[name], SIG_DFL)
forbidNewPrivileges()
if (writable) restrictWrites(writable)
if (supervisor) sendDescriptor(supervisor, installFilter())
becomeProgram('/usr/bin/env', ['env', ...commandLine])
