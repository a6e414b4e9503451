// Runs inside opencode v2, whose plugins are written either with promises or with the Effect library.
import type { Json } from '../native.ts'

type Work = (...args: Json[]) => Json

export interface PluginStyle {
  /** Puts a wrapper that is written for a function with a promise around a function of this style. */
  wrap(work: Work, wrapper: (work: Work) => Work): Work
  /** Runs what a function of this style has returned. */
  run(result: unknown): Promise<unknown>
  /** Follows the result of a `hook()`, which gives a registration that the plugin can dispose of. */
  untilDisposed(registering: Json, onStart: () => void, onEnd: () => void): Json
  /** Calls the plugin's own function, and has `wrapper` watch its clean-up. */
  setUp(plugin: Json, ctx: Json, wrapper: (work: Work) => Work): Json
}

export const PROMISE_STYLE: PluginStyle = {
  wrap: (work, wrapper) => wrapper(work),
  run: async (result) => result,
  async untilDisposed(registering, onStart, onEnd) {
    const registration = await registering
    onStart()
    return { ...registration, dispose: () => registration.dispose().finally(onEnd) }
  },
  async setUp(plugin, ctx, wrapper) {
    const cleanUp = await plugin.setup(ctx)
    return typeof cleanUp === 'function' ? wrapper(cleanUp) : cleanUp
  },
}

// opencode supplies this module to the code that it loads.
const EFFECT = 'effect'

export async function loadEffectStyle(): Promise<PluginStyle> {
  const { Cause, Effect, Exit, Scope } = await import(EFFECT)
  // The effect runs in opencode's own fiber. The wrapper gets a promise that only mirrors how it ends.
  const wrap: PluginStyle['wrap'] =
    (work, wrapper) =>
    (...args) =>
      Effect.suspend(() => {
        const { promise, resolve, reject } = Promise.withResolvers<void>()
        wrapper(() => promise)(...args).catch(() => {})
        const mirror = (exit: Json): void =>
          Exit.isSuccess(exit) || Cause.hasInterruptsOnly(exit.cause) ? resolve() : reject(Cause.squash(exit.cause))
        return Effect.onExit(
          Effect.suspend(() => work(...args)),
          (exit: Json) => Effect.sync(() => mirror(exit)),
        )
      })
  return {
    wrap,
    run: (result) => Effect.runPromise(result),
    untilDisposed: (registering, onStart, onEnd) =>
      Effect.map(
        Effect.tap(registering, () => Effect.acquireRelease(Effect.sync(onStart), () => Effect.sync(onEnd))),
        (registration: Json) => ({
          ...registration,
          dispose: Effect.ensuring(registration.dispose, Effect.sync(onEnd)),
        }),
      ),
    setUp: (plugin, ctx, wrapper) =>
      Effect.flatMap(Effect.acquireRelease(Scope.make(), wrap(Scope.close, wrapper)), (scope: Json) =>
        Scope.provide(plugin.effect(ctx), scope),
      ),
  }
}
