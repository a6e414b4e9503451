// For a restart that is booted ahead of time. pi opens its session before it loads any extension, so this loads only
// pi's modules, and then holds the process until the adapter writes the session's id to stdin.
import { existsSync, readSync, writeSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { isMainThread } from 'node:worker_threads'
import { hidePreloadArg } from '../../base/preload-arg.ts'
import { HELD } from './preboot.ts'

hidePreloadArg(import.meta.filename)

if (isMainThread) {
  // The library beside pi's command line has the same modules.
  const library = join(process.argv[1] as string, '..', 'index.js')
  if (existsSync(library)) createRequire(import.meta.url)(library)
  writeSync(1, `${JSON.stringify({ type: HELD })}\n`)
  // pi's modules open stdin as a stream. A read that finds nothing would then fail, and not wait.
  const { _handle: stdin } = process.stdin as unknown as { _handle: { setBlocking(isBlocking: boolean): void } }
  stdin.setBlocking(true)
  process.argv.splice(2, 0, '--session-id', readLine())
  stdin.setBlocking(false)
}

// A byte at a time, because what follows the line is for pi.
function readLine(): string {
  const bytes: number[] = []
  for (const byte = Buffer.alloc(1); ; bytes.push(byte[0] as number)) {
    if (readSync(0, byte) === 0) process.exit(1)
    if (byte[0] === 10) return Buffer.from(bytes).toString()
  }
}
