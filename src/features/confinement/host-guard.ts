// Keeps an agent from running a host that is installed on this machine, which would work with the user's own account.
// Stubs on PATH do that on every system. Where the warden runs, it also asks before each launch by a full path, and
// sends one that a worker stands for to its shim.
import { existsSync, readlinkSync, realpathSync } from 'node:fs'
import { basename, isAbsolute, join } from 'node:path'
import type { Extension } from '../../core/extension.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import type { AgentOptions } from '../../core/types.ts'
import { cacheDir } from '../../hosts/install/program.ts'
import { HOSTS } from '../../hosts/list.ts'
import { procRow } from '../../process/table-proc.ts'
import type { ProgramLaunch, Ruling } from '../../sandbox/confine/protocol.ts'
import { isInside } from '../../sandbox/files.ts'
import { isTask } from '../../workers/command-line.ts'
import { unmatchedError } from '../../workers/errors.ts'
import { TEST } from '../../workers/options.ts'
import { BIN_VARIABLE } from '../../workers/shims.ts'
import { HostStubs, type StubLaunch } from './host-stubs.ts'

const COMMANDS = [...new Set(HOSTS.map(({ command }) => command))]
/** These run one of their arguments. To any other program, a host's bare name is only a word, as in `--agent claude`. */
const LAUNCHER = /^(env|nice|nohup|stdbuf|timeout|npx|npm|pnpm|pnpx|yarn|bunx)(\.\w+)?$/

export class HostGuard {
  readonly extension: Extension
  readonly #troupe: TroupeInternals
  /** The hosts that are on each agent's own command line, and which the test so has asked for. */
  readonly #askedFor = new Map<string, string[]>()
  /** Each process that has been let run under a host's name, as `pid name`. */
  readonly #running = new Set<string>()

  constructor(troupe: TroupeInternals) {
    this.#troupe = troupe
    const stubs = new HostStubs(troupe.sandbox.home, (launch) => this.#refuse(launch))
    this.extension = {
      command: (commandLine, { agent, role }) => {
        const isLauncher = LAUNCHER.test(basename(commandLine[0]))
        const programs = commandLine.filter((word, index) => index === 0 || isLauncher || isAbsolute(word))
        const hosts = programs.filter((word) => COMMANDS.includes(basename(word)))
        if (role === 'host') this.#askedFor.set(agent, hosts)
        return undefined
      },
      env: (env, { agent, role }) => {
        // The shims of a caller that has workers already cover every host.
        const hasShims = this.#workers.some(({ spawnedBy }) => spawnedBy === (role === 'program' ? TEST : agent))
        const hidden = COMMANDS.filter((command) => !this.#askedFor.get(agent)?.includes(command))
        return role === 'child' || hasShims ? undefined : stubs.cover(env, agent, hidden)
      },
      lastCheck() {
        stubs.readLaunches()
        return []
      },
      close: async () => stubs.close(),
    }
  }

  onProcess({ pid, argv: [program] = [] }: { pid: number; argv?: string[] }): void {
    if (program && COMMANDS.includes(basename(program))) this.#running.add(`${pid} ${basename(program)}`)
  }

  /** Fails the test if the launch is refused. */
  ruleOn(launch: ProgramLaunch): Ruling {
    if (this.#isOurs(launch) || this.#continuesAllowedLaunch(launch)) {
      this.#running.add(`${launch.lineage[0]} ${launch.command}`)
      return 'run'
    }
    const shim = launch.isFixed ? undefined : this.#shimFor(launch)
    if (shim) return { runInstead: shim }
    this.#refuse(launch)
    return 'refuse'
  }

  /** The shim that the caller would have found on PATH. A caller without our variables has those of its ancestors. */
  #shimFor({ command, lineage }: ProgramLaunch): string | undefined {
    const variables = lineage.flatMap((pid) => procRow(pid)?.environment() ?? [])
    const bin = variables.find((entry) => entry.startsWith(`${BIN_VARIABLE}=`))?.slice(BIN_VARIABLE.length + 1)
    return bin && this.#hasWorkerFor(command) && existsSync(join(bin, command)) ? join(bin, command) : undefined
  }

  #isOurs({ file, agent, command }: ProgramLaunch): boolean {
    const { home } = this.#troupe.sandbox
    if (this.#askedFor.get(agent)?.some((word) => word === file || word === command)) return true
    // The warden's private /tmp is in the home too.
    const real = existsSync(file) ? realpathSync(file) : home
    const cache = existsSync(cacheDir()) ? realpathSync(cacheDir()) : cacheDir()
    if (isInside(join(home, '.troupe'), file) || isInside(cache, real)) return true
    // A file of that name in the scratch home is the test's own fake, unless a worker is meant to play that part.
    return isInside(home, real) && !this.#hasWorkerFor(command)
  }

  // A shim becomes its host, npm's wrapper script starts the real program, and a host may start itself again.
  #continuesAllowedLaunch({ file, lineage, command }: ProgramLaunch): boolean {
    const programs = lineage.map(programOf)
    const [pid, parent] = lineage
    if (this.#running.has(`${pid} ${command}`)) return true
    if (this.#running.has(`${parent} ${command}`) && /^(node|\w*sh)$/.test(basename(programs[1] ?? ''))) return true
    return existsSync(file) && programs.includes(realpathSync(file))
  }

  #refuse({ agent, command, file, args, cwd, isFixed }: StubLaunch & Partial<ProgramLaunch>): void {
    // A caller that only looks for what is installed finds that this is not.
    if (!isTask(args)) return
    const known = HOSTS.find((host) => host.command === command)
    const attempt = { caller: agent, command: file ?? command, facts: { args, cwd } }
    const error = unmatchedError(this.#troupe, attempt, [], known)
    if (isFixed)
      error.message += `\nA launch by a full path reaches a worker through ptrace, which failed. Have this caller find ${command} on PATH.`
    this.#troupe.failEvenAtShutdown(error)
  }

  #hasWorkerFor(command: string): boolean {
    return this.#workers.some(({ host }) => host.worker?.command === command)
  }

  get #workers(): AgentOptions[] {
    return [...this.#troupe.agents.values()].flatMap(({ options }) => (options.spawnedBy === undefined ? [] : options))
  }
}

function programOf(pid: number): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/exe`)
  } catch {
    return undefined
  }
}
