/** Prints the text and ends the process, if the command line asks for help. */
export function offerHelp(text) {
  if (!process.argv.includes('--help')) return
  console.log(text)
  process.exit(0)
}
