import { extname } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The path of a module of ours that another process runs: `.ts` beside the source, `.js` beside the build. */
export function ownFile(name: string, besideUrl: string): string {
  return fileURLToPath(new URL(name + extname(new URL(besideUrl).pathname), besideUrl))
}
