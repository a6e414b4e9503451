// Every Node process below a parent of workers loads this first. An SDK runs its own copy of a host by its full path,
// which no PATH can catch, so this sends such launches to the shims too. It also tells the troupe how they exit, which
// the system tells only to the caller.

export interface RedirectSettings {
  /** The folder that has a shim for each of the commands. */
  bin: string
  commands: readonly string[]
  /** For a host that is run as `node <script>`: its command, and the source of a RegExp for the script's path. */
  scripts: (readonly [command: string, pattern: string])[]
  /** The folder in which a file named for its pid holds each exit. */
  exits: string
  /** The variable that tells the troupe that such a file will come. */
  variable: string
}

interface Spawn {
  file: string
  /** The first is the program's own name. */
  args: string[]
  envPairs?: string[]
}

export function start(shims: RedirectSettings): void {
  const processes = process.getBuiltinModule('node:child_process')
  const { basename } = process.getBuiltinModule('node:path')
  const { existsSync, writeFileSync } = process.getBuiltinModule('node:fs')

  function redirect(file: string, args: readonly string[]): [string, ...string[]] | undefined {
    const name = basename(String(file))
    // A caller that tries several places in turn has to see those that are empty fail.
    if (shims.commands.includes(name) && (name === file || existsSync(file))) return [`${shims.bin}/${name}`, ...args]
    if (file === 'npx') return [`${shims.bin}/npx`, ...args]
    if (name !== 'node' && file !== process.execPath) return undefined
    const index = args.findIndex((arg) => !String(arg).startsWith('-'))
    const [command] = shims.scripts.find(([, pattern]) => new RegExp(pattern).test(args[index] ?? '')) ?? []
    return command === undefined ? undefined : [`${shims.bin}/${command}`, ...args.slice(index + 1)]
  }

  // Only the first word of a shell command is sure to be a program, and not a part of some text.
  function redirectLine(line: string): string {
    return String(line).replace(
      /^\s*(?:"([^"$`\\]+)"|'([^']+)'|([\w./@+-]+))(?=\s|$)/,
      (word, double, single, plain) => {
        const [shim] = redirect(double ?? single ?? plain, []) ?? []
        return shim ? `'${shim.replaceAll("'", `'\\''`)}'` : word
      },
    )
  }

  function inShell(file: string, args: readonly string[]): string[] {
    const isShell = /^(ba|da|z)?sh$/.test(basename(String(file))) && /^-l?c$/.test(args[0] ?? '')
    return args.map((arg, index) => (isShell && index === 1 ? redirectLine(arg) : arg))
  }

  // spawn(), exec(), execFile() and fork() all end here.
  const prototype = processes.ChildProcess.prototype as import('node:child_process').ChildProcess & {
    spawn(options: Spawn): unknown
  }
  const { spawn } = prototype
  prototype.spawn = function (this: typeof prototype, options) {
    const args = redirect(options.file, options.args.slice(1))
    if (!args)
      return spawn.call(this, {
        ...options,
        args: [...options.args.slice(0, 1), ...inShell(options.file, options.args.slice(1))],
      })
    this.prependOnceListener('exit', (code, signal) => {
      try {
        writeFileSync(`${shims.exits}/${this.pid}`, `${JSON.stringify({ code, signal })}\n`)
      } catch {
        // The test has ended, and its home has gone.
      }
    })
    const envPairs = [...(options.envPairs ?? []), `${shims.variable}=${process.pid}`]
    return spawn.call(this, { ...options, file: args[0], args, envPairs })
  }

  for (const name of ['spawnSync', 'execFileSync'] as const) {
    const original = processes[name] as (...given: unknown[]) => unknown
    const redirected = (file: string, ...rest: unknown[]): unknown => {
      const [args, others] = Array.isArray(rest[0]) ? [rest[0], rest.slice(1)] : [[], rest.filter(Boolean)]
      const [shim, ...shimArgs] = redirect(file, args) ?? []
      if (shim) return original(shim, shimArgs, ...others)
      const hasShell = (others[0] as { shell?: unknown } | undefined)?.shell
      return original(hasShell ? redirectLine(file) : file, inShell(file, args), ...others)
    }
    Object.assign(processes, { [name]: redirected })
  }
  const { execSync } = processes
  Object.assign(processes, { execSync: (line: string, options?: object) => execSync(redirectLine(line), options) })
  process.getBuiltinModule('node:module').syncBuiltinESMExports()
}
