import type { Sandbox } from '../sandbox/sandbox.ts'
import { KeptHome } from './home.ts'
import { Lease } from './lease.ts'

/** The kept homes of one test file. Tests that run at the same time each have one. */
export class HomePool {
  readonly #idle: KeptHome[] = []
  readonly #leased = new Map<Lease, KeptHome>()
  /** Each warning is given once for the file. */
  readonly #givenWarnings = new Set<string>()

  async lease(createSandbox: () => Promise<Sandbox>, { fresh }: { fresh: boolean }): Promise<Lease> {
    const home = (fresh ? undefined : this.#idle.pop()) ?? new KeptHome(await createSandbox())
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
