import { isAlias, isMap, isNode, isScalar, isSeq, type Node, type Scalar, type YAMLMap } from 'yaml'
import { show } from '../../src/base/values.ts'
import { type Path, refuseAt, type Source } from './mistake.ts'

const MAX_DEPTH = 100
/** What aliases may add to a file: one for each value, and one for each character of text. */
const MAX_EXPANSION = 1_000_000

/** Refuses a file that parses, but into other data than its author meant, such as text cut off at a #. */
export function checkTraps(source: Source, root: unknown, syntax: 'json' | 'yaml'): void {
  /** The expanded size of each anchor's value. It has none while we are inside it. */
  const anchors = new Map<string, number | undefined>()
  const unusedAnchors = new Map<string, [Node, Path]>()
  let expansion = 0

  const refuse = (node: Node, path: Path, message: string): never =>
    refuseAt(source, node.range?.[0] ?? 0, path, message)

  const visit = (node: unknown, path: Path): number => {
    if (!isNode(node)) return 1
    if (path.length > MAX_DEPTH) refuse(node, [], `expected at most ${MAX_DEPTH} levels of nesting, but got more.`)
    if (isAlias(node)) return expand(node, node.source, path)

    if (node.anchor) anchors.set(node.anchor, undefined)
    let size = 1
    if (isMap(node)) size += visitMap(node, path)
    if (isSeq(node)) for (const [index, item] of node.items.entries()) size += visit(item, [...path, index])
    if (isScalar(node)) {
      const trap = findNumberTrap(node, path, syntax) ?? findCommentTrap(node, source)
      if (trap) refuse(node, path, trap)
      if (node.anchor) unusedAnchors.set(node.anchor, [node, path])
      size += node.source?.length ?? 0
    }
    if (node.anchor) anchors.set(node.anchor, size)
    return size
  }

  const visitMap = (map: YAMLMap, path: Path): number => {
    const names = new Set<string>()
    let size = 0
    for (const { key, value } of map.items) {
      if (!isScalar(key)) return refuse(map, path, 'expected each key to be a string.')
      const name = key.source ?? ''
      const inner = [...path, name]
      if (names.has(name)) refuse(key, inner, `expected each key once, but got ${show(name)} again.`)
      if (value === null) refuse(key, inner, 'expected a value. Inside { }, put text that has a comma in quotes.')
      names.add(name)
      size += visit(value, inner)
    }
    return size
  }

  const expand = (node: Node, name: string, path: Path): number => {
    if (!anchors.has(name)) refuse(node, path, `expected an anchor &${name} before this alias. ${QUOTE}`)
    const size = anchors.get(name) ?? refuse(node, path, `expected *${name} to lie outside the value that it names.`)
    unusedAnchors.delete(name)
    expansion += size
    if (expansion > MAX_EXPANSION) refuse(node, path, 'expected aliases to add at most 1 MB, but got more. Use repeat.')
    return size
  }

  visit(root, [])
  for (const [name, [node, path]] of unusedAnchors) {
    refuse(node, path, `expected an alias for the anchor &${name}, but got none. ${QUOTE}`)
  }
}

const QUOTE = 'If this is text, put it in quotes.'

// Elsewhere the schema says whether a number is wanted. A tool's arguments can be anything.
function findNumberTrap({ value, source = '' }: Scalar, path: Path, syntax: string): string | undefined {
  if (typeof value !== 'number' || !path.includes('args')) return undefined
  const isExact = Number.isFinite(value) && (String(value) === source || !/^-?\d{16,}$/.test(source))
  if (isExact && (syntax === 'json' || String(value) === source)) return undefined
  const fix = isExact ? `Write ${value} for the number, or "${source}" for the text.` : `Write "${source}".`
  return `expected a number that is sent as it is written, but got ${source}, which would become ${JSON.stringify(value)}. ${fix}`
}

// `text: Fixed in #3` ends at the #.
function findCommentTrap({ type, range }: Scalar, { text }: Source): string | undefined {
  const pattern = /[ \t]*(#[^\s#]+)/y
  pattern.lastIndex = range?.[1] ?? 0
  const comment = type === 'PLAIN' ? pattern.exec(text)?.[1] : undefined
  if (comment === undefined) return undefined
  return `expected a space after # in a comment, but got ${show(comment)}, which would be dropped. ${QUOTE}`
}
