// Starts a program as Node's `spawn` does with `detached`. Node's own cannot give it a terminal, and would collect its
// exit status, which the warden does for all its children and orphans alike.
import { constants } from 'node:fs'
import { constants as os } from 'node:os'
import { resolve } from 'node:path'
import { addressOf, declare, syscall, systemError, words } from './syscall.ts'

export interface Program {
  command: string
  args: readonly string[]
  cwd: string
  /** The whole environment. Nothing is inherited. */
  env: Readonly<Record<string, string>>
}

const [SET_SIGNAL_DEFAULTS, SET_SIGNAL_MASK, SET_SESSION] = [0x04, 0x08, 0x80]
// More than either C library needs for its opaque structures.
const OPAQUE_BYTES = 512

const posixSpawn = declare('posix_spawn', 'int', 6)
const attribute = (name: string): ReturnType<typeof declare> => declare(`posix_spawnattr_${name}`, 'int', 2)
const action = (name: string): ReturnType<typeof declare> => declare(`posix_spawn_file_actions_${name}`, 'int', 5)
const [init, destroy, addOpen, addDup] = [action('init'), action('destroy'), action('addopen'), action('adddup2')]
const addChdir = action('addchdir_np')

const attributes = Buffer.alloc(OPAQUE_BYTES)
attribute('init')(attributes)
attribute('setsigdefault')(attributes, Buffer.alloc(128, 0xff))
attribute('setsigmask')(attributes, Buffer.alloc(128))
attribute('setflags')(attributes, SET_SIGNAL_DEFAULTS | SET_SIGNAL_MASK | SET_SESSION)

/** `stdio` has three descriptors, or is the path of a terminal. Returns the pid. */
export function spawnProgram(program: Program, stdio: readonly number[] | string): number {
  const actions = Buffer.alloc(OPAQUE_BYTES)
  init(actions)
  try {
    addChdir(actions, program.cwd)
    // The first terminal that the leader of a new session opens becomes its controlling one.
    if (typeof stdio === 'string') addOpen(actions, 0, stdio, constants.O_RDWR, 0)
    for (const [to, from] of (typeof stdio === 'string' ? [0, 0, 0] : stdio).entries()) addDup(actions, from, to)
    return searchAndSpawn(program, actions)
  } finally {
    destroy(actions)
  }
}

/** Replaces this process with the program, which gets its variables. Node's own call would print a warning. */
export function becomeProgram(file: string, argv: readonly string[]): void {
  syscall('execve', file, stringList(argv), variableList(process.env))
}

// This is the search of `execvp`, with the program's own PATH.
function searchAndSpawn({ command, args, cwd, env }: Program, actions: Buffer): number {
  const pid = Buffer.alloc(4)
  const variables = variableList(env)
  const run = (file: string, argv: string[]): number =>
    posixSpawn(pid, file, actions, attributes, stringList(argv), variables)
  const folders = (env.PATH ?? '/usr/bin:/bin').split(':')
  let failure: number = os.errno.ENOENT
  for (const file of command.includes('/') ? [command] : folders.map((folder) => resolve(cwd, folder, command))) {
    let errno = run(file, [command, ...args])
    if (errno === os.errno.ENOEXEC) errno = run('/bin/sh', ['/bin/sh', file, ...args])
    if (errno === 0) return pid.readInt32LE()
    if (errno !== os.errno.ENOENT) failure = errno
  }
  throw systemError(`spawn ${command}`, failure)
}

function variableList(env: NodeJS.ProcessEnv): Buffer {
  return stringList(Object.entries(env).map(([name, value]) => `${name}=${value}`))
}

/** The pointers, a null one, and then the strings, all in one Buffer. */
function stringList(strings: readonly string[]): Buffer {
  if (strings.some((text) => text.includes('\0'))) throw new TypeError('An argument or a variable has a null byte.')
  const texts = strings.map((text) => Buffer.from(`${text}\0`))
  const list = Buffer.concat([words(...texts.map(() => 0), 0), ...texts])
  let address = addressOf(list) + BigInt(8 * (texts.length + 1))
  for (const [index, text] of texts.entries()) {
    list.writeBigUInt64LE(address, 8 * index)
    address += BigInt(text.length)
  }
  return list
}
