// A shim is a shell script with a host's name. It asks the troupe what to run and then executes that, so the caller
// keeps its child's pid, stdio and exit status.
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import { ownFile } from '../base/own-file.ts'
import { type Preload, withPreloads, writePreload } from '../base/preload.ts'
import type { WorkerAdapter } from '../core/agent/worker-adapter.ts'
import type { Env } from '../sandbox/env.ts'
import type { RedirectSettings } from './redirect.ts'
import { type ShimRequest, shellQuote, shimScript } from './shim-server.ts'

/** Holds the pid of a Node process that will report the launch's exit. */
export const REPORTER_VARIABLE = 'TROUPE_EXIT_REPORTER'
/** It has a shim too, since it would fetch a host from the registry. */
export const NPX = 'npx'
/** Holds the folder of the shims that a process should find. */
export const BIN_VARIABLE = 'TROUPE_WORKERS_BIN'
const REDIRECT = ownFile('redirect', import.meta.url)

/** The shims of one troupe. Each agent that the troupe starts with workers, and each worker of the test, owns a set. */
export class Shims {
  readonly dir: string
  readonly requests: string
  readonly exits: string
  readonly #home: string
  readonly #redirects = new Map<string, Preload[]>()

  constructor(home: string) {
    this.#home = home
    this.dir = join(home, '.troupe', '.workers')
    this.requests = join(this.dir, 'requests')
    this.exits = join(this.dir, 'exits')
  }

  /** Call it once, before all else. */
  setUp(): void {
    mkdirSync(this.exits, { recursive: true })
    // A login shell, which some hosts run their commands in, gets a new PATH from the system's profile.
    for (const profile of ['.profile', '.zprofile'])
      appendFileSync(join(this.#home, profile), `\nPATH="\${${BIN_VARIABLE}:+$${BIN_VARIABLE}:}$PATH"\n`)
  }

  path(owner: string, command = ''): string {
    return join(this.dir, 'shims', owner, 'bin', command)
  }

  write(owner: string, commands: readonly string[], adapters: readonly WorkerAdapter[]): void {
    const bin = this.path(owner)
    mkdirSync(bin, { recursive: true })
    for (const command of [...commands, NPX]) {
      const file = join(bin, command)
      if (!existsSync(file)) writeFileSync(file, shimScript(this.requests, owner, command), { mode: 0o755 })
    }
    const scripts = adapters.flatMap(({ command, script }) => (script ? [[command, script.source] as const] : []))
    const settings: RedirectSettings = { bin, commands, scripts, exits: this.exits, variable: REPORTER_VARIABLE }
    const redirect = { name: `redirect-${owner}`, module: REDIRECT, settings }
    this.#redirects.set(owner, [redirect])
    // A parent that already runs has this file in its NODE_OPTIONS, and its next child has to find the new shims.
    writePreload(redirect, this.#home)
  }

  /** The answer that makes a shim run the program that it stands in front of. */
  passOn({ command, args, env }: ShimRequest): string {
    const others = `${env.PATH}:${dirname(process.execPath)}`.split(':').filter((dir) => !dir.startsWith(this.dir))
    const program = others.map((dir) => join(dir, command)).find((file) => isAbsolute(file) && existsSync(file))
    return program ? execScript([program, ...args], {}, {}) : refusalScript(`${command} is not installed.`)
  }

  /** The environment, changed so that what its process starts finds the owner's shims first. */
  addTo<E extends Env>(env: E, owner: string): E {
    const bin = this.path(owner)
    const { PATH = '/usr/bin:/bin', NODE_OPTIONS } = env
    return {
      ...env,
      [BIN_VARIABLE]: bin,
      PATH: PATH.startsWith(`${bin}:`) ? PATH : `${bin}:${PATH}`,
      NODE_OPTIONS: withPreloads(NODE_OPTIONS, this.#redirects.get(owner) ?? [], this.#home),
    }
  }
}

/** The answer that makes a shim with the variables `before` execute a program with those `after`. */
export function execScript(commandLine: readonly string[], before: Env, after: Record<string, string>): string {
  const isShellName = (name: string): boolean => /^[a-z_]\w*$/i.test(name)
  const assign = (name: string): string => shellQuote(`${name}=${after[name]}`)
  const changed = Object.keys(after).filter((name) => after[name] !== before[name])
  const others = changed.filter((name) => !isShellName(name)).map(assign)
  return [
    ...Object.keys(before).flatMap((name) => (name in after || !isShellName(name) ? [] : `unset ${name}`)),
    ...changed.filter(isShellName).map((name) => `export ${assign(name)}`),
    ['exec', ...(others.length > 0 ? ['/usr/bin/env', ...others] : []), ...commandLine.map(shellQuote)].join(' '),
  ].join('\n')
}

/** The answer that makes a shim end as a shell does when it finds no such command. */
export function refusalScript(message: string): string {
  return `printf '%s\\n' ${shellQuote(`agent-troupe: ${message}`)} >&2; exit 127`
}
