import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Node, parseDocument, type YAMLError } from 'yaml'
import { messageOf } from '../../src/base/values.ts'
import { parseJson } from './json.ts'
import { findPasteMark, type Path, refuseAt, type Source } from './mistake.ts'
import { checkTraps } from './traps.ts'

export interface Parsed {
  readonly data: unknown
  /** Points at the value at `path` or at its key; for one that is missing, at what should hold it. */
  refuse(path: Path, message: string, at?: 'key'): never
  /** A scalar as it is spelled in the file. */
  spelling(path: Path): string | undefined
}

export function parseSource(source: Source, syntax: 'json' | 'yaml'): Parsed {
  const json = syntax === 'json' ? parseJson(source) : undefined
  // JSON goes through the YAML parser too, which knows where each value is.
  const document = parseDocument(source.text, {
    merge: syntax === 'yaml',
    prettyErrors: false,
    resolveKnownTags: false,
    stringKeys: true,
    uniqueKeys: false,
  })
  if (syntax === 'yaml') checkSyntax(source, document)
  checkTraps(source, document.contents, syntax)

  return {
    data: syntax === 'json' ? json : toData(source, document),
    refuse: (path, message, at) => refuseAt(source, findNode(document, path, at)?.range?.[0] ?? 0, path, message),
    spelling(path) {
      const node = findNode(document, path)
      return isScalar(node) ? node.source : undefined
    },
  }
}

const QUOTE = 'If this is text, put it in quotes.'
const FIXES: Partial<Record<YAMLError['code'], string>> = {
  BAD_SCALAR_START: QUOTE,
  BLOCK_AS_IMPLICIT_KEY: `${QUOTE} Otherwise, check the indentation.`,
  TAG_RESOLVE_FAILED: QUOTE,
}

function checkSyntax(source: Source, { errors, warnings, directives }: Document): void {
  const [error] = [...errors, ...warnings]
  if (error?.code === 'MULTIPLE_DOCS') refuseAt(source, error.pos[0], [], 'expected one YAML document, but got more.')
  if (error) {
    const [offset] = error.pos
    const [line = ''] = source.text.slice(offset).split('\n', 1)
    const fix = findPasteMark(line) ?? FIXES[error.code] ?? ''
    refuseAt(source, offset, [], `expected valid YAML. ${error.message}. ${fix}`.trimEnd())
  }
  if (directives?.yaml.version === '1.1') {
    const message = "expected YAML 1.2, but got 1.1, which reads 'no' as false. Remove the %YAML line."
    refuseAt(source, source.text.indexOf('%YAML'), [], message)
  }
}

function toData(source: Source, document: Document): unknown {
  try {
    // `checkTraps` has bounded what aliases expand to.
    return document.toJS({ maxAliasCount: -1 })
  } catch (error) {
    return refuseAt(source, 0, [], `expected valid YAML. ${messageOf(error)}.`)
  }
}

function findNode(document: Document, path: Path, at?: 'key'): Node | null {
  let node = document.contents
  for (const [index, key] of path.entries()) {
    const parent = isAlias(node) ? node.resolve(document) : node
    const pair = isMap(parent) ? parent.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined
    const child = isSeq(parent) ? parent.items[key as number] : pair?.[at && index === path.length - 1 ? at : 'value']
    if (!isNode(child)) break
    node = child
  }
  return node
}
