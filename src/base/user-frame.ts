// Finds the user's own line in a stack, below the frames of this package.
import { isAbsolute, join, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseV8OrIeString, type StackFrameLite } from 'error-stack-parser-es/lite'

export interface Location {
  file: string
  line: number
}

const OWN_FOLDERS = ['src', 'mock-llm'].map((name) => join(import.meta.dirname, '../..', name, sep))

export function findUserLine(stack: string | undefined): Location | undefined {
  const frame = parseV8OrIeString(stack ?? '').find(isUsers)
  return frame && { file: pathOf(frame), line: frame.line ?? 1 }
}

/**
 * Makes the user's line the top frame of an error that this package threw, as that is the line which a reporter
 * shows. An error from a timer or a socket has no such frame, and gets those of `site` above its own.
 */
export function pointAtUser<E>(error: E, site?: Error): E {
  const { stack, message } = (error ?? {}) as Partial<Error>
  if (typeof stack !== 'string' || typeof message !== 'string') return error
  // The message may quote the stack of another process.
  const start = message && stack.includes(message) ? stack.indexOf(message) + message.length : stack.search(/\n\s+at /)
  const frames = parseV8OrIeString(stack.slice(start))
  const top = frames.find((frame) => isAbsolute(pathOf(frame)))
  if (start === -1 || (top && !isOurs(top))) return error
  const first = frames.findIndex(isUsers)
  const wanted =
    first === -1 ? [...parseV8OrIeString(site?.stack ?? '').filter(isUsers), ...frames] : frames.slice(first)
  Reflect.set(error as object, 'stack', [stack.slice(0, start), ...wanted.map(({ raw }) => raw)].join('\n'))
  return error
}

function isUsers(frame: StackFrameLite): boolean {
  const path = pathOf(frame)
  return isAbsolute(path) && !path.includes(`${sep}node_modules${sep}`) && !isOurs(frame)
}

function isOurs(frame: StackFrameLite): boolean {
  const path = pathOf(frame)
  return OWN_FOLDERS.some((folder) => path.startsWith(folder)) && !path.endsWith('.test.ts')
}

function pathOf({ file = '' }: StackFrameLite): string {
  const location = file.replace(/^async /, '')
  return location.startsWith('file:///') ? fileURLToPath(location) : join(location)
}
