// The page's entry. `#2` in the address names the second trace, so the browser's history leads back to the index.
import type { IndexEntry } from '../data.ts'
import { el } from './dom.ts'
import { showIndex } from './index-page.ts'
import { showTrace } from './trace-page.ts'

// Held here, because each page replaces the body. A trace is only parsed when it is opened.
const embedded = new Map([...document.scripts].map((script) => [script.id, script]))
const entries: IndexEntry[] = JSON.parse(embedded.get('index')?.text ?? '[]')
let visit = new AbortController()

function route(): void {
  visit.abort()
  visit = new AbortController()
  const hasIndex = entries.length !== 1
  const trace = embedded.get(`trace-${hasIndex ? location.hash.slice(1) : 1}`)
  try {
    if (trace) showTrace(JSON.parse(trace.text), hasIndex, visit.signal)
    else showIndex(entries, visit.signal)
  } catch (error) {
    document.body.replaceChildren(el('p', 'notice', `This trace cannot be drawn: ${error}`))
    throw error
  }
}

addEventListener('hashchange', route)
route()
