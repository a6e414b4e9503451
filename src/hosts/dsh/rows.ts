import type { DshContext } from './native.ts'

const FIBER_ACTIVE = 2
const SLOW_MS = 5000

/** Where a row failed or still waits for a service, this never resolves: dsh is about to exit, and says why. */
export async function allRowsActive(ctx: DshContext): Promise<void> {
  const loader = ctx.get('loader')
  const inactive = (): string[] =>
    [...loader.entries()]
      .filter(({ disabled, fiber }) => !disabled && fiber?.state !== FIBER_ACTIVE)
      .map(({ options }) => options.name)
  // If the boot times out, its failure message shows this line.
  const slow = setInterval(() => process.stderr.write(`Still loading: ${inactive().join(', ')}\n`), SLOW_MS).unref()
  const loaded = await loader.await().then(
    () => true,
    () => false,
  )
  clearInterval(slow)
  if (!loaded || ctx.fiber.state !== FIBER_ACTIVE || inactive().length > 0) await new Promise(() => {})
}
