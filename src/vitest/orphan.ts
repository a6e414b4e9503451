import { isMainThread } from 'node:worker_threads'

/**
 * Ends this worker process if Vitest goes away, until the returned function is called. A troupe's servers and pipes
 * would keep the orphan alive, and the watchdog acts only when its owner has gone. Vitest 5.1.2 sees to this itself,
 * but 5.0.0 does not.
 */
export function dieWithVitest(): () => void {
  // A worker thread ends with Vitest's process anyway.
  if (!isMainThread || !process.send) return () => {}
  // Vitest replaces process.exit with a function that throws.
  const die = (): void => void process.kill(process.pid, 'SIGKILL')
  if (!process.connected) die()
  process.once('disconnect', die)
  return () => void process.off('disconnect', die)
}
