import { join } from 'node:path'
import { writeExecutable } from './scratch.ts'

/** Writes files into a folder, and returns the folder. An object is written as JSON. */
export function putFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array
    writeExecutable(join(dir, name), isRaw ? content : JSON.stringify(content))
  }
  return dir
}

/** A skill, a command or a subagent. */
export function markdown(name, body = `The body of ${name}.`) {
  return `---\nname: ${name}\ndescription: About ${name}\n---\n${body}\n`
}

export const NOT_YAML = '---\nname: broken\ndescription: [oops: "x\n  - : {\n---\nSay hello.\n'
