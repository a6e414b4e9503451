import type { Sandbox } from '../sandbox/sandbox.ts'
import { KeptHome } from './home.ts'
import { Lease } from './lease.ts'

/** The kept homes of one test file. Tests that run at the same time each have one. */
export class HomePool {
  readonly #idle: KeptHome[] = []
  readonly #kinds = new WeakMap<KeptHome, string | undefined>()
  readonly #leased = new Map<Lease, KeptHome>()
  /** Each warning is given once for the file. */
  readonly #givenWarnings = new Set<string>()

  /** A home only serves tests that give the same `kind`, since its confinement cannot change. */
  async lease(
    createSandbox: () => Promise<Sandbox>,
    { fresh, kind }: { fresh: boolean; kind?: string },
  ): Promise<Lease> {
    const index = fresh ? -1 : this.#idle.findLastIndex((idle) => this.#kinds.get(idle) === kind)
    const [home = new KeptHome(await createSandbox())] = index === -1 ? [] : this.#idle.splice(index, 1)
    this.#kinds.set(home, kind)
    const lease = new Lease(home, this.#givenWarnings)
    this.#leased.set(lease, home)
    return lease
  }

  /** Call it when all of the test's errors are known, which is after its troupe has closed. */
  async giveBack(lease: Lease, { passed }: { passed: boolean }): Promise<void> {
    const home = this.#leased.get(lease) as KeptHome
    this.#leased.delete(lease)
    if (!lease.isKept) return
    if (passed) this.#idle.push(home)
    else await destroy(home)
  }

  async close(): Promise<void> {
    const inUse = [...this.#leased].flatMap(([lease, home]) =>
      lease.isKept || !lease.sandbox.signal.aborted ? home : [],
    )
    await Promise.all([...this.#idle.splice(0), ...inUse].map(destroy))
  }
}

async function destroy(home: KeptHome): Promise<void> {
  const survivors = await home.destroy()
  if (survivors.length > 0)
    throw new Error(survivors.map(({ pid, command }) => `Process ${pid} outlived SIGKILL: ${command}`).join('\n'))
}
