// Draws text that a user or a model wrote.
import { button, type Child, classes, el } from './dom.ts'
import { count } from './words.ts'

const FOLD = { characters: 1500, lines: 24 }
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/
const QUOTED = /("(?:[^"\\\n]|\\.)*"|(?<!\p{L})'(?:[^'\\\n]|\\.)*')/u

/** Sets the text apart from its neighbours, so that it runs in its own direction. */
export function inline(text: string): HTMLElement {
  return el('bdi', '', ...isolateQuoted(text))
}

/** A long text shows its start, and a button for the rest. */
export function block(className: string, text: string): HTMLElement {
  const start = text.slice(0, FOLD.characters).split('\n', FOLD.lines).join('\n').toWellFormed()
  if (text.length - start.length < 100) return el('pre', className, ...isolateQuoted(text))
  const element = el('pre', classes(className, 'folded'), ...isolateQuoted(start))
  const unfold = (): void => {
    element.replaceChildren(...el('pre', '', ...isolateQuoted(text)).childNodes)
    element.classList.remove('folded')
    element.dispatchEvent(new Event('toggle'))
  }
  element.append(button('more', unfold, `Show all ${count(text.length, 'character')}`))
  return element
}

export function drawJson(value: unknown): HTMLElement {
  return block('json', JSON.stringify(value, undefined, 2))
}

/** Marks each place where the text of `root` has the needle, which is in lower case. */
export function highlight<E extends HTMLElement>(root: E, needle: string): E {
  if (!needle) return root
  for (const mark of root.querySelectorAll('mark')) mark.replaceWith(...mark.childNodes)
  const pattern = new RegExp(needle.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi')
  const matches = [...root.textContent.matchAll(pattern)].map(({ index, 0: text }) => [index, index + text.length])
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  const nodes: Text[] = []
  while (walker.nextNode()) nodes.push(walker.currentNode as Text)
  let offset = 0
  for (const node of nodes) {
    const { length } = node
    // From the last to the first, so that the offsets in what remains of the node stay right.
    for (const [from = 0, to = 0] of matches.toReversed()) {
      if (to <= offset || from >= offset + length) continue
      const range = new Range()
      range.setStart(node, Math.max(0, from - offset))
      range.setEnd(node, Math.min(length, to - offset))
      range.surroundContents(el('mark'))
    }
    offset += length
  }
  return root
}

// In JSON or in a call, each string is a sentence with a direction of its own.
function isolateQuoted(text: string): Child[] {
  if (!RIGHT_TO_LEFT.test(text)) return [text]
  return text.split(QUOTED).map((part, index) => (index % 2 === 1 ? el('bdi', '', part) : part))
}
