// The global URL of a DOM test environment is a subclass, of which Node's own URLs are no instances.
import { pathToFileURL, URL } from 'node:url'
import { vitestConfig } from './vitest-internals.ts'

export function isUrl(value: unknown): value is globalThis.URL {
  return value instanceof URL
}

/**
 * A path or URL of the user's, as a string. Under jsdom and happy-dom, Vite turns `new URL('./a.js', import.meta.url)`
 * into an address on the made-up page's server. Such an address becomes a `file:` URL again.
 */
export function pathText(path: string | globalThis.URL): string {
  const { location } = globalThis as { location?: { origin?: string } }
  const root = vitestConfig()?.root
  const text = String(path)
  if (root === undefined || !text.startsWith(`${location?.origin}/`)) return text
  const { pathname } = new URL(text)
  // Vite serves a file outside the project's root under /@fs.
  return pathname.startsWith('/@fs/') ? `file://${pathname.slice(4)}` : pathToFileURL(root).href + pathname
}
