import { constants } from 'node:os'

const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP']

export interface Exit {
  code: number | null
  signal: string | null
}

/** Reads "exited with code 1" or "died of SIGSEGV". */
export function describeExit({ code, signal }: Exit): string {
  return signal ? `died of ${signal}` : `exited with code ${code}`
}

/** The signal that ended a process. A shell, and many a signal handler, reports it as 128 plus its number. */
export function signalOf({ code, signal }: Exit): string | undefined {
  return signal ?? Object.entries(constants.signals).find(([, number]) => 128 + number === code)?.[0]
}

/** Whether a process ended with code 0, or of a signal that asks it to stop. */
export function isCleanExit(exit: Exit): boolean {
  return exit.code === 0 || STOP_SIGNALS.includes(signalOf(exit) ?? '')
}

/** For a process that we have asked to stop, and perhaps killed after that. On Windows a stop always gives code 1. */
export function isCrashOnStop(exit: Exit): boolean {
  const isKnown = process.platform !== 'win32' && (exit.code !== null || exit.signal !== null)
  return isKnown && !isCleanExit(exit) && signalOf(exit) !== 'SIGKILL'
}

/** The headline of a test's failure, for an agent or a terminal that ended by itself. */
export function unexpectedExit(name: string, how: string, properEnd: 'stopped' | 'closed'): string {
  return `${name} ${how}, and the test had not ${properEnd} it.\nIf it may, give it allowExit: true.`
}

/** The same for one that crashed after it had been asked to end. */
export function crashOnEnd(name: string, how: string, end: 'stopped' | 'closed'): string {
  return `${name} ${how}, while it was being ${end}.\nIf it may, give it allowExit: true.`
}
