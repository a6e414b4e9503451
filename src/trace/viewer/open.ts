import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' }

/** Hands a file to the desktop. It does not wait, because an opener may live as long as the browser does. */
export async function openInBrowser(file: string): Promise<void> {
  const opener = OPENERS[process.platform] ?? 'xdg-open'
  // An absolute path cannot be taken for an option.
  const path = resolve(file)
  const child = spawn(opener, [path], { stdio: 'ignore', detached: true })
  try {
    await once(child, 'spawn')
  } catch (cause) {
    throw new Error(`Could not run ${opener}. Open ${path} in a browser yourself.`, { cause })
  }
  child.unref()
}

/** A place for a page that only this user can read. It has to outlive the command, for the browser's sake. */
export function temporaryPage(): string {
  return join(mkdtempSync(join(tmpdir(), 'troupe-page-')), 'trace.html')
}
