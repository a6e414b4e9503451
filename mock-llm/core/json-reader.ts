const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}')
const SMALL_BODY = 8192
const SAMPLE = 256

/** An object in one of a body's lists, such as a message or a tool. */
interface Item {
  readonly start: number
  readonly end: number
  readonly value: unknown
}

/**
 * Gives what `JSON.parse` would. Each request repeats nearly all of the one before it, and comparing bytes is far
 * cheaper than parsing them, so the list items that have not changed are taken over from the last body.
 */
export function createJsonReader(): (bytes: Buffer) => unknown {
  let last: Buffer | undefined
  let lastLists: Item[][] = []
  return (bytes) => {
    if (bytes.length < SMALL_BODY) return JSON.parse(bytes.toString())
    const [before, known] = [last, lastLists]
    last = bytes
    lastLists = []
    if (before && resembles(bytes, before)) {
      try {
        return parseInPieces(bytes, before, known, lastLists)
      } catch {
        // The error of a piece would name the wrong position.
      }
    }
    return JSON.parse(bytes.toString())
  }
}

// Finding the items costs time, which is wasted on a body that repeats nothing.
function resembles(bytes: Buffer, before: Buffer): boolean {
  const has = (from: number, at: number): boolean => isAt(bytes, at, before, from, from + SAMPLE)
  const middle = before.length >> 1
  return has(0, 0) && (has(middle, middle) || has(middle, middle + bytes.length - before.length))
}

function isAt(bytes: Buffer, at: number, source: Buffer, start: number, end: number): boolean {
  const stop = at + end - start
  return at >= 0 && stop <= bytes.length && bytes.compare(source, start, end, at, stop) === 0
}

/** Parses each item apart, and the rest with a numbered stand-in for each, so `JSON.parse` still checks every byte. */
function parseInPieces(bytes: Buffer, before: Buffer, known: readonly Item[][], lists: Item[][]): unknown {
  const values: unknown[] = []
  let rest = ''
  let copied = 0
  let depth = 0
  let list: Item[] | undefined
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]
    if (byte === QUOTE) at = endOfString(bytes, at)
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--
    else if (byte === OPEN_OBJECT && depth === 2 && list) {
      const old = known[lists.length - 1]?.[list.length]
      const same = old && isAt(bytes, at, before, old.start, old.end)
      const end = same ? at + old.end - old.start : endOfObject(bytes, at)
      const value = same ? old.value : JSON.parse(bytes.toString('utf8', at, end))
      list.push({ start: at, end, value })
      rest += `${bytes.toString('utf8', copied, at)}{"item":${values.push(value) - 1}}`
      copied = end
      at = end - 1
    } else if ((byte === OPEN_ARRAY || byte === OPEN_OBJECT) && ++depth === 2) {
      list = byte === OPEN_ARRAY ? [] : undefined
      if (list) lists.push(list)
    }
  }

  const body = JSON.parse(rest + bytes.toString('utf8', copied))
  for (const field of typeof body === 'object' ? Object.values(body) : []) {
    if (!Array.isArray(field)) continue
    for (let index = 0; index < field.length; index++) {
      const item = field[index]?.item
      if (item !== undefined) field[index] = values[item]
    }
  }
  return body
}

function endOfString(bytes: Buffer, open: number): number {
  for (let at = bytes.indexOf(QUOTE as number, open + 1); at !== -1; at = bytes.indexOf(QUOTE as number, at + 1)) {
    let slashes = 0
    while (bytes[at - slashes - 1] === BACKSLASH) slashes++
    if (slashes % 2 === 0) return at
  }
  return bytes.length
}

function endOfObject(bytes: Buffer, open: number): number {
  for (let at = open, depth = 0; at < bytes.length; at++) {
    if (bytes[at] === QUOTE) at = endOfString(bytes, at)
    else if (bytes[at] === OPEN_OBJECT) depth++
    else if (bytes[at] === CLOSE_OBJECT && --depth === 0) return at + 1
  }
  return bytes.length
}
