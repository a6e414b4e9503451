// Draws text that a user or a model wrote.
import { button, type Child, classes, el } from './dom.ts'
import { count } from './words.ts'

const FOLD = { characters: 1500, lines: 24 }
// A search for one letter in a long text would otherwise make more elements than a browser lays out quickly.
const MARK_LIMIT = 2000
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/
const RIGHT_TO_LEFT_RUN = new RegExp(`(${RIGHT_TO_LEFT.source}+(?:[ \\d]+${RIGHT_TO_LEFT.source}+)*)`)
const QUOTED = /("(?:[^"\\\n]|\\.)*"|(?<!\p{L})'(?:[^'\\\n]|\\.)*')/u

/** Sets the text apart from its neighbours, so that it runs in its own direction. */
export function inline(text: string): HTMLElement {
  return el('bdi', '', ...isolateQuoted(text))
}

/** A test's title has the names of its suites first, so it runs from left to right whatever it starts with. */
export function drawTitle(title: string): Child[] {
  return title.split(RIGHT_TO_LEFT_RUN).map((part, index) => (index % 2 === 1 ? el('bdi', '', part) : part))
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
  root.normalize()
  const pattern = new RegExp(needle.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi')
  const matches = root.textContent.matchAll(pattern)
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  const nodes: Text[] = []
  while (walker.nextNode()) nodes.push(walker.currentNode as Text)
  let match = matches.next().value
  let offset = 0
  let marks = 0
  for (const node of nodes) {
    const { data } = node
    const pieces = new DocumentFragment()
    let done = 0
    while (match && match.index < offset + data.length) {
      const [from, to] = [Math.max(0, match.index - offset), match.index + match[0].length - offset]
      pieces.append(data.slice(done, from), el('mark', '', data.slice(from, to)))
      done = to
      // The rest of this match is in the next node.
      if (to > data.length) break
      match = ++marks < MARK_LIMIT ? matches.next().value : undefined
    }
    if (done > 0) node.replaceWith(pieces, data.slice(done))
    offset += data.length
  }
  return root
}

// In JSON or in a call, each string is a sentence with a direction of its own.
function isolateQuoted(text: string): Child[] {
  if (!RIGHT_TO_LEFT.test(text)) return [text]
  return text.split(QUOTED).map((part, index) => (index % 2 === 1 ? el('bdi', '', part) : part))
}
