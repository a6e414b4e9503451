import { isRecord } from '../../../base/values.ts'
import type { ServerCall } from './server-state.ts'

/** A tool call as the host or the test made it. */
export interface HostCall {
  name: string
  args: unknown
}

/** The calls of one tool with equal arguments. */
interface Group {
  /** How many the host has made that have no result yet. */
  open: number
  /** Those that have reached the server, and that no result has claimed. */
  unclaimed: Set<ServerCall>
  /** The answered ones among them, by each text that a host may give its model for the answer. */
  byText: Map<string, Set<ServerCall>>
  /** Shared by the groups of one tool: those with unclaimed calls and no open one. */
  orphans: Set<Group>
}

/**
 * Finds the server's answer that belongs to a host's result. No id leads from one to the other on all hosts, so this
 * goes by the tool, the arguments and the text. All three are indexed, since hundreds of calls can be open at once.
 */
export class ResultPairing {
  readonly #nameOf: (call: ServerCall) => string
  readonly #catchUp: () => void
  readonly #tools = new Map<string, { groups: Map<string, Group>; orphans: Set<Group> }>()
  readonly #groupOf = new Map<HostCall | ServerCall, Group>()
  readonly #texts = new WeakMap<ServerCall, string[]>()

  constructor(nameOf: (call: ServerCall) => string, catchUp: () => void) {
    this.#nameOf = nameOf
    this.#catchUp = catchUp
  }

  reached(call: ServerCall): void {
    const group = this.#join(call, this.#nameOf(call))
    group.unclaimed.add(call)
    noteIfOrphan(group)
  }

  ended(call: ServerCall): void {
    const group = this.#groupOf.get(call)
    // The host repeats such a call with the input, and only the last round is the answer.
    if (call.needsInput) this.#claim(call)
    if (!group || !call.result) return
    // Some hosts give their model the structured content in place of the text.
    const texts = [call.result.text, JSON.stringify(call.result.structuredContent)].filter(Boolean)
    this.#texts.set(call, texts)
    for (const text of texts) group.byText.set(text, (group.byText.get(text) ?? new Set()).add(call))
  }

  /** An answer that no result has claimed must not go to a call of a later test. */
  forget(): void {
    this.#catchUp()
    this.#tools.clear()
    this.#groupOf.clear()
  }

  open(call: HostCall): HostCall {
    const group = this.#join(call, call.name)
    group.open++
    noteIfOrphan(group)
    return call
  }

  /** `text` is the host's result. There is no call of the server's if the host refused it. */
  close(call: HostCall, text: string): ServerCall | undefined {
    this.#catchUp()
    const group = this.#groupOf.get(call)
    if (!group) return undefined
    this.#groupOf.delete(call)
    group.open--
    const [spare] = group.unclaimed.size > group.open ? group.unclaimed : []
    // A hook or the host may have changed the arguments. Then only the text shows which call it was.
    const found = findByText([group], text) ?? findByText(group.orphans, text) ?? spare
    if (found) this.#claim(found)
    noteIfOrphan(group)
    return found
  }

  /** The calls that the server has answered, and for which the host has no result yet. */
  awaited(): ServerCall[] {
    const groups = new Set(this.#groupOf.values())
    return [...groups].flatMap(({ open, unclaimed }) => (open > 0 ? [...unclaimed].filter(({ result }) => result) : []))
  }

  #join(call: HostCall | ServerCall, name: string): Group {
    const tool = this.#tools.get(name) ?? { groups: new Map(), orphans: new Set() }
    const key = JSON.stringify(call.args ?? {}, withSortedKeys)
    const group = tool.groups.get(key) ?? { open: 0, unclaimed: new Set(), byText: new Map(), orphans: tool.orphans }
    this.#tools.set(name, tool)
    tool.groups.set(key, group)
    this.#groupOf.set(call, group)
    return group
  }

  #claim(call: ServerCall): void {
    const group = this.#groupOf.get(call)
    if (!group) return
    this.#groupOf.delete(call)
    group.unclaimed.delete(call)
    for (const text of this.#texts.get(call) ?? []) {
      const calls = group.byText.get(text)
      if (calls?.delete(call) && calls.size === 0) group.byText.delete(text)
    }
    noteIfOrphan(group)
  }
}

function noteIfOrphan(group: Group): void {
  if (group.open === 0 && group.unclaimed.size > 0) group.orphans.add(group)
  else group.orphans.delete(group)
}

/** Most hosts pass the text on as it is, or on a line of its own. Otherwise the longest that it contains wins. */
function findByText(groups: Iterable<Group>, text: string): ServerCall | undefined {
  let best: { length: number; calls: Iterable<ServerCall> } = { length: 0, calls: [] }
  for (const { byText } of groups) {
    const [exact] = byText.get(text) ?? byText.get(text.slice(text.lastIndexOf('\n') + 1)) ?? []
    if (exact) return exact
    for (const [answer, calls] of byText)
      if (answer.length > best.length && text.includes(answer)) best = { length: answer.length, calls }
  }
  const [found] = best.calls
  return found
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isRecord(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
}
