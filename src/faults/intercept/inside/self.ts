import fs from 'node:fs'
import { join } from 'node:path'
import { RELAY_FLAG } from '../../../process/relayed.ts'
import { isStartedByWarden } from '../../../process/warden-child.ts'
import {
  helperOf,
  type Identity,
  INSTRUCTIONS_FILE,
  INSTRUCTIONS_LIFE_MS,
  type Instructions,
  REPORTS_FILE,
  type Report,
} from './protocol.ts'

/** These functions as they were before any was wrapped. */
export const realFs: typeof fs = { ...fs }

const SERVER_VARIABLE = 'TROUPE_MCP_SERVER'
const monotonic = performance.now.bind(performance)

/** The process in which this code runs, and its end of the protocol. */
export class Self {
  readonly dir: string
  /** The agent that it is, or descends from. */
  readonly agent: string
  readonly identity: Identity = {
    command: [process.argv0, ...process.execArgv, ...process.argv.slice(1)].join(' '),
    mcpServer: process.env[SERVER_VARIABLE],
  }
  /** Set if this is our relay in front of the MCP server of that name. */
  readonly relayFor = process.argv.find((arg) => arg.startsWith(RELAY_FLAG))?.slice(RELAY_FLAG.length)
  readonly #reports: number
  readonly isAgent: boolean
  #instructions!: Instructions
  #readAt = Number.NEGATIVE_INFINITY

  constructor(dir: string, agent: string) {
    this.dir = dir
    this.agent = agent
    if (this.relayFor) process.env[SERVER_VARIABLE] = this.relayFor
    this.#reports = realFs.openSync(join(dir, REPORTS_FILE), 'a')
    this.isAgent = process.ppid === this.instructions.driver || isStartedByWarden()
  }

  get instructions(): Instructions {
    const time = monotonic()
    if (time - this.#readAt < INSTRUCTIONS_LIFE_MS) return this.#instructions
    this.#readAt = time
    try {
      this.#instructions = JSON.parse(realFs.readFileSync(join(this.dir, INSTRUCTIONS_FILE), 'utf8'))
    } catch {
      // The home is being removed, or the plugin has used up its file descriptors. The last instructions stay in force.
    }
    return this.#instructions
  }

  /** The name of the helper that it is. A test can name a helper after that has started. */
  get helper(): string | undefined {
    return this.isAgent ? undefined : helperOf(this.instructions, this.identity)
  }

  report(report: Report): void {
    realFs.writeSync(this.#reports, `${JSON.stringify(report)}\n`)
  }

  claim(id: number): boolean {
    return claim(this.dir, id)
  }
}

/** Returns true for one caller, however many processes try. */
export function claim(dir: string, id: number): boolean {
  try {
    realFs.mkdirSync(join(dir, `claimed-${id}`))
    return true
  } catch {
    return false
  }
}
