import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'

/** Reads and removes the JSON files that workers have left in a folder. */
export function* takeFiles<Content>(dir: string): Iterable<Content> {
  for (const name of readdirSync(dir).filter((each) => each.endsWith('.json'))) {
    const content = readFileSync(join(dir, name), 'utf8')
    rmSync(join(dir, name))
    yield JSON.parse(content)
  }
}
