export interface Exit {
  code: number | null
  signal: string | null
}

/** Reads "exited with code 1" or "died of SIGSEGV". */
export function describeExit({ code, signal }: Exit): string {
  return signal ? `died of ${signal}` : `exited with code ${code}`
}

/** The headline of a test's failure, for an agent or a terminal that ended by itself. */
export function unexpectedExit(name: string, how: string, properEnd: 'stopped' | 'closed'): string {
  return `${name} ${how}, and the test had not ${properEnd} it.\nIf it may, give it allowExit: true.`
}
