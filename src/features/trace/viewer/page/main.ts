// The page's entry. It shows the index or a trace, as the address says.
import type { Index } from '../data.ts'
import { readAddress } from './address.ts'
import { el } from './dom.ts'
import { showIndex } from './index-page.ts'
import { restoreTheme } from './theme.ts'
import { showTrace } from './trace-page.ts'

// Held here, because each page replaces the body. A trace is only parsed when it is opened.
const embedded = new Map([...document.scripts].map((script) => [script.id, script]))
const index: Index = JSON.parse(embedded.get('index')?.text ?? '')
let visit = new AbortController()

function route(): void {
  visit.abort()
  visit = new AbortController()
  const hasIndex = index.entries.length !== 1 || index.unreadable.length > 0
  const named = readAddress(index.entries)
  const notice = !named && location.hash.length > 1 ? 'The link names a test that is not on this page.' : undefined
  const destination = named ?? (hasIndex ? undefined : { position: 0, notice })
  const entry = destination && index.entries[destination.position]
  try {
    if (entry) {
      const trace = JSON.parse(embedded.get(`trace-${destination.position + 1}`)?.text ?? '')
      showTrace(trace, { ...destination, entry, hasIndex }, visit.signal)
    } else showIndex(index, notice, visit.signal)
  } catch (error) {
    document.body.replaceChildren(el('p', 'notice', `This trace cannot be drawn: ${error}`))
    throw error
  }
}

restoreTheme()
addEventListener('hashchange', route)
route()
