import { oneLine } from '../../summary.ts'

export type Child = Node | string | false | undefined

/** Every element of the page is made here, and a string only ever becomes a text node. */
export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className = '',
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag)
  if (className) element.className = className
  for (const child of children) if (child) element.append(typeof child === 'string' ? spellControls(child) : child)
  return element
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = el('button', className, ...children)
  element.addEventListener('click', onClick)
  return element
}

/** Hands numbers to the style sheet, which does the geometry. */
export function place<E extends HTMLElement>(element: E, numbers: Record<string, number>): E {
  for (const [name, value] of Object.entries(numbers)) element.style.setProperty(`--${name}`, String(value))
  return element
}

/** A closed section whose content is only made when it is opened. */
export function fold(title: string, content: () => Child[]): HTMLElement {
  const element = el('details', '', el('summary', '', title))
  element.addEventListener('toggle', () => element.append(el('div', '', ...content())), { once: true })
  return element
}

// As they are, control characters would be invisible, or would reorder the text around them.
function spellControls(text: string): string {
  return text.replace(/(?![\n\t]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => oneLine(character))
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(' ')
}
