import { button } from './dom.ts'

const KEY = 'agent-troupe-theme'

/** The page follows the system until this is called. */
export function toggleTheme(): void {
  const { dataset } = document.documentElement
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
  dataset.theme = isDark ? 'light' : 'dark'
  withStorage((storage) => storage.setItem(KEY, dataset.theme as string))
}

export function restoreTheme(): void {
  withStorage((storage) => {
    const theme = storage.getItem(KEY)
    if (theme) document.documentElement.dataset.theme = theme
  })
}

// A page in a sandboxed frame, as some CI services show an artifact, has no storage.
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage)
  } catch {}
}

export function themeButton(): HTMLElement {
  return Object.assign(button('theme', toggleTheme), { title: 'Light or dark', ariaLabel: 'Light or dark' })
}
