import { isDeepStrictEqual } from 'node:util'
import type { McpResult } from '../../../events/types.ts'
import type { ServerCall } from './server-state.ts'

/** A tool call as the host or the test made it. */
export interface HostCall {
  name: string
  args: unknown
}

/** Finds the server's answer that belongs to a host's result. No id leads from one to the other on all hosts. */
export class ResultPairing {
  readonly #toolName: (server: string, tool: string) => string
  readonly #catchUp: () => void
  readonly #open = new Set<HostCall>()
  readonly #unclaimed = new Set<ServerCall>()

  constructor(toolName: (server: string, tool: string) => string, catchUp: () => void) {
    this.#catchUp = catchUp
    this.#toolName = toolName
  }

  reached(call: ServerCall): void {
    this.#unclaimed.add(call)
  }

  /** An answer that no result has claimed must not go to a call of a later test. */
  forget(): void {
    this.#catchUp()
    this.#unclaimed.clear()
  }

  open(call: HostCall): HostCall {
    this.#open.add(call)
    return call
  }

  /** `text` is the host's result. There is no answer if the host refused the call or gave up on it. */
  close(call: HostCall, text: string): McpResult | undefined {
    this.#catchUp()
    this.#open.delete(call)
    const ofTool = [...this.#unclaimed].filter(({ server, tool }) => this.#toolName(server, tool) === call.name)
    const same = ofTool.filter((each) => hasArgs(each, call))
    const rivals = [...this.#open].filter(({ name }) => name === call.name)
    // A hook or the host may have changed the arguments. Then only the result shows which call it was.
    const changed = ofTool.filter((each) => !rivals.some((rival) => hasArgs(each, rival)))
    const isSpare = same.length > rivals.filter((rival) => hasArgs(rival, call)).length
    const found =
      [...same, ...changed].find(({ result }) => result && isIn(text, result)) ?? (isSpare ? same[0] : undefined)
    if (found) this.#unclaimed.delete(found)
    return found?.result
  }
}

function hasArgs(one: { args: unknown }, other: { args: unknown }): boolean {
  return isDeepStrictEqual(one.args ?? {}, other.args ?? {})
}

// Some hosts give their model the structured content in place of the text.
function isIn(text: string, result: McpResult): boolean {
  const forms = [result.text, JSON.stringify(result.structuredContent)]
  return forms.some((form) => form && text.includes(form))
}
