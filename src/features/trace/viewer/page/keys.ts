import { el } from './dom.ts'

const LEGEND = { 'j k': 'move', 'n p': 'next, previous problem', f: 'failure', r: 'related', '/': 'search', t: 'theme' }

/** Calls the action that is named like the key. While the user types, only keys that write nothing count. */
export function bindKeys(actions: Record<string, () => void>, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    const { key, target } = event
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return
    if (target instanceof HTMLInputElement && !['Escape', 'Enter', 'ArrowDown', 'ArrowUp'].includes(key)) return
    if (key === 'Enter' && !(target instanceof HTMLInputElement)) return
    // With the focus in the details, the arrow and page keys scroll those.
    if (key.length > 1 && key !== 'Escape' && target instanceof Element && target.closest('aside')) return
    if (!actions[key]) return
    event.preventDefault()
    actions[key]()
  }
  addEventListener('keydown', onKey, { signal })
}

export function drawLegend(): HTMLElement {
  const mark = (kind: string, text: string): HTMLElement => el('span', '', el('i', `swatch ${kind}`), text)
  const keys = Object.entries(LEGEND).map(([names, text]) =>
    el('span', '', ...names.split(' ').map((name) => el('kbd', '', name)), text),
  )
  const marks = [mark('life', 'running'), mark('turn', 'turn'), mark('call', 'blocked in a call')]
  return el('footer', '', ...marks, el('span', 'gap'), ...keys)
}
