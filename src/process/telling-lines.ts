import { stripVTControlCharacters } from 'node:util'

const SHOWN = 10
// Stack frames of Node and of dependencies, and the frame that Node prints around an uncaught error.
const NOISE =
  /^\s*(at .*(node:|node_modules|(?<!\.)<anonymous>|\(index \d+\)).*|\.\.\. \d+ lines matching.*|[\^}]*|Node\.js v[\d.]+)\s*$/

/** The end of a program's output, as a failure shows it. */
export function lastTellingLines(lines: readonly string[]): string[] {
  return lines
    .map((line) => stripVTControlCharacters(line.slice(0, 400)))
    .filter((line) => !NOISE.test(line))
    .slice(-SHOWN)
}
