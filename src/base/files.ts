import { isUtf8 } from 'node:buffer'
import { randomUUID } from 'node:crypto'
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

/** Writes a file in one step, so that no reader sees half of it. Makes its folder if that is missing. */
export function writeAtomically(file: string, content: string): void {
  const draft = `${file}.${randomUUID()}`
  mkdirSync(dirname(file), { recursive: true })
  try {
    writeFileSync(draft, content)
    renameSync(draft, file)
  } catch (error) {
    rmSync(draft, { force: true })
    throw error
  }
}

/** Reads a file that a user has saved. A byte order mark is dropped. */
export function readText(file: string): string {
  return decodeText(readFileSync(file), file)
}

export function decodeText(bytes: Uint8Array, file: string): string {
  // UTF-16 without a byte order mark can be valid UTF-8, but it is full of NUL bytes, which no text file has.
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error(`${file} is not UTF-8 text. Save it as UTF-8.`)
  return new TextDecoder().decode(bytes)
}
