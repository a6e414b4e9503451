import { extname } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The path of a module of ours that another process runs: `.ts` beside the source, `.js` beside the build. */
export function ownFile(name: string, besideUrl: string): string {
  return fileURLToPath(new URL(name + extname(new URL(besideUrl).pathname), besideUrl))
}

/** The same for a program that the build bundles into one CommonJS file, so that it starts sooner. */
export function ownProgram(name: string, besideUrl: string): string {
  return fileURLToPath(new URL(name + (extname(new URL(besideUrl).pathname) === '.ts' ? '.ts' : '.cjs'), besideUrl))
}
