import type { LaunchContext } from '../../core/host.ts'

export interface SessionScope {
  /** Runs the clean-up when the session is closed, or else when the process has ended. */
  defer(cleanup: () => void): void
  close(): void
}

/** For what follows one session, such as the reader of its log, in a process that may go on to another. */
export function sessionScope(context: Pick<LaunchContext, 'defer'>): SessionScope {
  const cleanups: (() => void)[] = []
  const close = (): void => {
    for (const cleanup of cleanups.splice(0)) cleanup()
  }
  return {
    defer(cleanup) {
      cleanups.push(cleanup)
      context.defer(close)
    },
    close,
  }
}
