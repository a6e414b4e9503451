import type { ProcessRow } from './row.ts'

/** Is in the command line of a relay of ours, followed by the name of the server that it runs. */
export const RELAY_FLAG = '--troupe-relay-for='

const RELAY = new RegExp(` ${RELAY_FLAG}([^\\s"]+)`)

/** By pid. A relay that goes before any server which its host finds has no name in its command line. */
const names = new Map<number, string>()

/** Returns the function that forgets the name again. */
export function nameRelay(pid: number, server: string): () => void {
  names.set(pid, server)
  return () => void names.delete(pid)
}

export function relayFlag(server: string): string {
  return RELAY_FLAG + server
}

/** The name of the server that this process is the relay of, if it is one. */
export function relayFor(row: ProcessRow): string | undefined {
  const flagged = RELAY.exec(row.command())?.[1]
  return flagged && (names.get(row.pid) ?? flagged)
}

/** The name of the server that this process is, or descends from. A server may run under a wrapper such as npx. */
export function serverOf(row: ProcessRow, byPid: ReadonlyMap<number, ProcessRow>): string | undefined {
  // Reused pids can form a circle of parents.
  const line = new Set([row])
  for (const each of line) {
    const name = relayFor(each)
    if (name) return name
    line.add(byPid.get(each.parent) ?? each)
  }
  return undefined
}
