// Reads a few flags from a command line that somebody else wrote. What follows `--` is no flag.

function flagsOf(args: readonly string[]): readonly string[] {
  return args.includes('--') ? args.slice(0, args.indexOf('--')) : args
}

/** Whether one of these is there, with or without a value. */
export function hasFlag(args: readonly string[], ...names: readonly string[]): boolean {
  return flagsOf(args).some((arg) => names.some((name) => arg === name || arg.startsWith(`${name}=`)))
}

/** The last value of one of these, given as `--name value` or `--name=value`. */
export function flagValue(args: readonly string[], ...names: readonly string[]): string | undefined {
  const values = flagsOf(args).flatMap((arg, index) => {
    const name = names.find((each) => hasFlag([arg], each))
    return name === undefined ? [] : ((arg === name ? args[index + 1] : arg.slice(name.length + 1)) ?? [])
  })
  return values.at(-1)
}

/** For a message. A long argument is cut. */
export function commandLine(command: string, args: readonly string[]): string {
  const word = (arg: string): string => (/^[\w./=:,@+-]+$/.test(arg) ? arg : JSON.stringify(arg.slice(0, 200)))
  return [command, ...args].map(word).join(' ')
}

/** For a long list of flags or subcommands, written as one text. */
export function words(text: string): string[] {
  return text.trim().split(/\s+/)
}
