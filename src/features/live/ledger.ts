import { randomUUID } from 'node:crypto'
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import type { LiveOutcome } from '../../../mock-llm/internal.ts'
import { messageOf } from '../../base/values.ts'
import { sendSignal } from '../../process/signal.ts'
import { ledgerPath } from './run.ts'
import { type Totals, totalsOf } from './totals.ts'

const VERSION = 1

export interface Sender {
  test?: string
  agent: string
  session?: string
  side?: string
  provider?: string
  /** The model that was asked for. */
  asked: string
}

export type EnterEnd = (status: string, live: LiveOutcome) => void

/** The requests of a run, from all its processes. */
export interface Ledger {
  readonly file: string
  /** Call it before the request leaves, so that it is on record if the process dies. Call the result when it ends. */
  enter(sender: Sender, reserved?: number): EnterEnd
  /** Requests that are still open are not counted. */
  totals(): Totals
  /** The US dollars that each open request has reserved. One to a model without a price has no amount. */
  reserved(): (number | undefined)[]
  /** The most that one request has cost. */
  dearest(): number
}

const UNKNOWN = { live: { reached: false } }

export async function openLedger(): Promise<Ledger> {
  const file = await ledgerPath()
  const read = (): string => (existsSync(file) ? readFileSync(file, 'utf8') : '')
  if (!/^\s*(\{\s*"version":\s*\d+\s*,\s*"t|$)/.test(read()))
    throw new Error(`${file} is not a ledger, and would be added to. Give TROUPE_LIVE_LEDGER another file.`)
  const append = (fields: object): void => {
    try {
      mkdirSync(dirname(file), { recursive: true })
      // One write in append mode, so lines of different workers do not mix.
      appendFileSync(file, `${JSON.stringify({ version: VERSION, time: new Date().toISOString(), ...fields })}\n`)
    } catch (cause) {
      throw new Error(`The ledger cannot be written: ${messageOf(cause)}. TROUPE_LIVE_LEDGER names another file.`)
    }
  }
  return {
    file,
    enter(sender, reserved) {
      const id = randomUUID()
      append({ type: 'sent', id, pid: process.pid, ...sender, reserved })
      return (status, { usage = null, cost = null, ...rest }) =>
        append({ type: 'ended', id, ...sender, status, ...rest, usage, cost })
    },
    totals: () => totalsOf(readRequests(read()).outcomes),
    reserved: () => readRequests(read()).reserved,
    dearest: () => readRequests(read()).outcomes.reduce((most, { live }) => Math.max(most, live.cost ?? 0), 0),
  }
}

/** What cannot be read, and what a dead process left open, has an unknown cost. */
function readRequests(text: string): { outcomes: { live: LiveOutcome }[]; reserved: (number | undefined)[] } {
  const outcomes: { live: LiveOutcome }[] = []
  const open = new Map<string, { pid: number; reserved?: number }>()
  for (const line of text
    .split('\n')
    .slice(0, -1)
    .filter((each) => each.trim())) {
    try {
      const { version, type, id, pid, reserved, reached, model, usage, cost } = JSON.parse(line.trim())
      if (version !== VERSION) outcomes.push(UNKNOWN)
      else if (type === 'sent') open.set(id, { pid, reserved })
      else {
        open.delete(id)
        outcomes.push({ live: { reached, model, usage, cost: typeof cost === 'number' ? cost : undefined } })
      }
    } catch {
      outcomes.push(UNKNOWN)
    }
  }
  const running = [...open.values()].filter(({ pid }) => sendSignal(pid, 0))
  return {
    outcomes: [...outcomes, ...Array.from({ length: open.size - running.length }, () => UNKNOWN)],
    reserved: running.map(({ reserved }) => reserved),
  }
}
