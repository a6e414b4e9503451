import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'

/** Hands a file to the desktop, without waiting for the browser to close. */
export async function openInBrowser(file: string): Promise<void> {
  const { default: open } = await import('open')
  // An absolute path cannot be taken for an option.
  const path = resolve(file)
  // On a machine without a desktop, the library's own copy of xdg-open would fail without a word.
  const usesXdg = process.platform === 'linux' && !process.env.WSL_DISTRO_NAME
  try {
    await open(path, usesXdg ? { app: { name: 'xdg-open' } } : {})
  } catch (cause) {
    throw new Error(`Could not start a browser (${(cause as Error).message}). Open ${path} in a browser yourself.`, {
      cause,
    })
  }
}

/** A place for a page that only this user can read. It has to outlive the command, for the browser's sake. */
export function temporaryPage(): string {
  return join(mkdtempSync(join(tmpdir(), 'troupe-page-')), 'trace.html')
}
