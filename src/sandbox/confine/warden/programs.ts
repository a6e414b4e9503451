// What an `execve` would run.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { HeldCall } from '../linux/held-call.ts'
import { absolutePath, realPath } from './paths.ts'

const RUNTIME = /^(node|nodejs|bun)$/
const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^/]+(?=\/)/
/** The flags of Node that are commonly followed by a value. */
const VALUE_FLAG = /^(-r|--require|--import|--loader|--env-file|-C|--conditions)$/

/** A search of PATH tries each folder in turn, so most files are not there. */
export function isProgram(call: HeldCall, file: string): boolean {
  // The supervisor has no view of the private /tmp but the caller's.
  const root = file.startsWith('/tmp/') ? `/proc/${call.thread}/root` : ''
  return statSync(root + file, { throwIfNoEntry: false })?.isFile() === true
}

/** For `node <script>`, where the script is the command line of an installed package that has one of the commands. */
export function guardedScriptOf(
  call: HeldCall,
  program: string,
  argv: readonly string[],
  commands: readonly string[],
): { file: string; command: string; index: number } | undefined {
  if (!RUNTIME.test(basename(program))) return undefined
  const index = argv.findIndex((arg, at) => at > 0 && !arg.startsWith('-') && !VALUE_FLAG.test(argv[at - 1] as string))
  if (index === -1) return undefined
  const file = realPath(absolutePath(call, argv[index] as string))
  const [folder] = PACKAGE_FOLDER.exec(file) ?? []
  if (!folder || !existsSync(file) || !existsSync(join(folder, 'package.json'))) return undefined
  const { name = '', bin = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const bins: Record<string, string> = typeof bin === 'string' ? { [basename(name)]: bin } : bin
  // A package's `bin` may be a wrapper or a bundle, with the plain script beside it.
  const isCommandLine = (path: string): boolean => join(folder, path) === file || /^cli\.[cm]?js$/.test(basename(file))
  const command = commands.find((each) => bins[each] !== undefined && isCommandLine(bins[each]))
  return command === undefined ? undefined : { file, command, index }
}
