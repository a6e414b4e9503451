import { existsSync, lstatSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { SharedPort } from '../../mock-llm/internal.ts'
import type { Launch } from '../core/agent/launch.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { type NetworkRules, reportRefusal } from '../core/network.ts'
import { removeTree } from '../process/remove.ts'
import { isInside } from '../sandbox/files.ts'
import { startRefusingProxy } from '../sandbox/proxy.ts'
import type { Sandbox } from '../sandbox/sandbox.ts'

/** What an agent's process was started with. */
export interface ProcessSetup {
  port: SharedPort
  fingerprint: string
  /** The stamp of each path that its adapter has looked up, such as a plugin's. */
  stamps: Map<string, unknown>
  /** The adapter's own folder. */
  dir: string
  /** Set if the process comes from an earlier test. */
  launch?: Launch
}

export interface KeptProcess extends ProcessSetup {
  launch: Launch
  /** Whether it has logged an event since its test ended. */
  wasActive(): boolean
  /** The troupe of that test, which still gets its events. */
  troupe: TroupeInternals
}

/** A scratch home that serves one test after another, and the processes that wait in it. */
export class KeptHome {
  readonly sandbox: Sandbox
  readonly processes = new Map<string, KeptProcess>()
  /** Maps each working directory in the home to the agent that used it last. */
  readonly workDirs = new Map<string, string>()
  /** The troupe of the latest test that has used it. */
  troupe?: TroupeInternals
  readonly #failures: Error[] = []
  readonly #proxies = new Map<string, { url: Promise<string>; rules: NetworkRules }>()

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox
  }

  /** A process keeps the proxy address that it started with, so each agent's proxy lasts as long as the home and reports to the current test. */
  guardNetwork(rules: NetworkRules): Promise<string> {
    const start = async (): Promise<string> => {
      const { url, close } = await startRefusingProxy((request) => {
        if (this.troupe) reportRefusal(this.troupe, this.#proxies.get(rules.name)?.rules ?? rules, request)
      })
      this.sandbox.defer(close)
      return url
    }
    const url = this.#proxies.get(rules.name)?.url ?? start()
    this.#proxies.set(rules.name, { url, rules })
    return url
  }

  /** Takes over what has gone wrong in a troupe after its test ended, such as a plugin's error between two tests. */
  collectFailure(troupe: TroupeInternals | undefined): void {
    const failure = troupe?.takeShutdownFailure()
    if (failure) this.#failures.push(failure)
  }

  throwFailures(): void {
    const messages = this.#failures.splice(0).map(({ message }) => message)
    if (messages.length > 0)
      throw new Error(`With reuse: 'file', a kept process failed after its test had ended.\n${messages.join('\n\n')}`)
  }

  async discard(name: string): Promise<void> {
    const kept = this.processes.get(name)
    this.processes.delete(name)
    if (!kept) return
    await release(kept)
    this.collectFailure(kept.troupe)
  }

  /** Ends the processes that the agents have started, but not the test's terminals. */
  async endHelpers(): Promise<void> {
    await this.sandbox.reaper.reap((agent) => agent !== undefined && this.#proxies.has(agent))
  }

  /** The folders themselves stay, because a process whose working directory is removed does not find a new one. */
  async emptyWorkDirs(): Promise<void> {
    const dirs = [...this.workDirs.keys()]
    const empty = async (dir: string): Promise<void> => {
      for (const name of existsSync(dir) ? readdirSync(dir) : []) {
        const path = join(dir, name)
        const isNeeded = dirs.some((other) => isInside(path, other)) && lstatSync(path).isDirectory()
        await (isNeeded ? empty(path) : removeTree(path))
      }
    }
    for (const dir of dirs) await empty(dir)
  }

  /** `closing` is a troupe that is still being closed, and so reports its own failures. */
  async destroy(closing?: TroupeInternals): ReturnType<Sandbox['destroy']> {
    await Promise.allSettled([...this.processes.keys()].map((name) => this.discard(name)))
    const survivors = await this.sandbox.destroy()
    if (this.troupe !== closing) this.collectFailure(this.troupe)
    if (survivors.length === 0) this.throwFailures()
    return survivors
  }
}

/** Stops the process, and removes its port and its adapter's folder, so that the next agent of that name starts afresh. */
export async function release({ launch, port, dir }: ProcessSetup): Promise<void> {
  await launch?.stop()
  await port.close()
  await removeTree(dir)
}
