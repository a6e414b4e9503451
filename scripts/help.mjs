/** Prints the text and ends the process, if the command line asks for help. */
export function offerHelp(text) {
  if (!process.argv.includes('--help')) return
  console.log(text)
  process.exit(0)
}

export function checkRounds(rounds) {
  if (!/^[1-9]\d*$/.test(rounds)) throw new Error(`--rounds takes a whole number above 0, got '${rounds}'.`)
}

/** The parts of a benchmark that `--only` names, or else all. */
export function checkParts(only, all) {
  const parts = only?.split(',') ?? all
  if (parts.every((part) => all.includes(part))) return parts
  throw new Error(`--only takes a list from ${all.join(', ')}, got '${only}'.`)
}

/** Prints the table, and makes the command fail if a row has missed its target. */
export function reportMisses(rows, hasMissed) {
  console.table(rows)
  const missed = Object.keys(rows).filter((name) => hasMissed(rows[name], name))
  if (missed.length === 0) return
  console.error(`Missed the target: ${missed.join(', ')}`)
  process.exitCode = 1
}
