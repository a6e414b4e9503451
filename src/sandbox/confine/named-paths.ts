import { existsSync, lstatSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isInside } from '../files.ts'

const MAX_DEPTH = 12
const MAX_PATH = 4096
const PATH_IN_COMMAND = /(['"])(\/[^'"\n]*)\1|(?<![\w.~/}-])(\/[^\s'"`;&|<>()]+)/g

/** The entries of /tmp that exist and that a value names: in any of its strings, or through a symbolic link. */
export function namedInTmp(value: unknown): string[] {
  return [...new Set(textsIn(value))].flatMap((text) => [...namesIn(text), ...namesIn(realPathOf(text))])
}

/**
 * Whether a string in the value has the real path, a folder above it or a path below it. A file beside it counts too,
 * since an editor first writes a copy there.
 */
export function namesPath(value: unknown, path: string): boolean {
  const isNear = (named: string): boolean =>
    isInside(named, path) || isInside(path, named) || (dirname(named) === dirname(path) && !isFolder(named))
  return [...textsIn(value)]
    .flatMap((text) => [text, ...[...text.matchAll(PATH_IN_COMMAND)].map(([, , quoted, plain]) => quoted ?? plain)])
    .some(
      (text) =>
        text?.startsWith('/') && text.length < MAX_PATH && resolve(text) !== '/' && isNear(withoutLinks(resolve(text))),
    )
}

function withoutLinks(path: string): string {
  return realPathOf(path) || join(withoutLinks(dirname(path)), basename(path))
}

function isFolder(path: string): boolean {
  return existsSync(`${path}/`)
}

function* textsIn(value: unknown, depth = 0, seen = new Set<unknown>()): Generator<string> {
  if (typeof value === 'string') yield value
  else if (value instanceof URL) yield value.protocol === 'file:' ? fileURLToPath(value) : ''
  else if (typeof value === 'object' && value && depth < MAX_DEPTH && !seen.has(value) && !ArrayBuffer.isView(value))
    for (const child of Object.values(value)) yield* textsIn(child, depth + 1, seen.add(value))
}

// In a command, a name ends at the first space or quote. In a path by itself, it may have those.
function namesIn(text: string): string[] {
  const candidates = [...text.matchAll(/(?<![\w.~-])\/tmp\/(?=([^/\0\n]{1,255}))/g)].flatMap(([, rest = '']) => [
    rest,
    ...[...rest.matchAll(/[^\w-]/g)].map(({ index }) => rest.slice(0, index)),
  ])
  return candidates.filter((name) => !/^\.{0,2}$/.test(name) && exists(`/tmp/${name}`))
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined
  } catch {
    return false
  }
}

function realPathOf(text: string): string {
  return text.startsWith('/') && existsSync(text) ? realpathSync.native(text) : ''
}
