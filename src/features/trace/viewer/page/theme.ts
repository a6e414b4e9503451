import { button } from './dom.ts'

/** The page follows the system until this is called. */
export function toggleTheme(): void {
  const { dataset } = document.documentElement
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
  dataset.theme = isDark ? 'light' : 'dark'
}

export function themeButton(): HTMLElement {
  return Object.assign(button('theme', toggleTheme), { title: 'Light or dark', ariaLabel: 'Light or dark' })
}
