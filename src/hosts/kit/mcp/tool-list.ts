import type { Params, Result, Tool } from './json-rpc.ts'
import type { McpClientTraits } from './traits.ts'

/** The tools of one server, as far as the host has asked for them. */
export class ToolList {
  /** Absent until the host has had an answer. */
  tools?: Tool[]
  /** The connection on which it last got a page. */
  connection = ''
  /** The server has a further page, which the host is known to ask for, or may ask for. */
  more?: 'certain' | 'possible'
  readonly #pages: McpClientTraits['pages']
  readonly #byConnection = new Map<string, Tool[]>()

  constructor(pages: McpClientTraits['pages']) {
    this.#pages = pages
  }

  addPage(connection: string, { cursor }: Params, { tools, nextCursor }: Result = {}): void {
    const all = (typeof cursor === 'string' && this.#byConnection.get(connection)) || []
    for (const tool of Array.isArray(tools) ? tools : []) if (typeof tool?.name === 'string') all.push(tool)
    this.#byConnection.set(connection, all)
    this.tools = all
    this.connection = connection
    this.more = typeof nextCursor === 'string' ? this.#wants(nextCursor) : undefined
  }

  #wants(cursor: string): ToolList['more'] {
    if (this.#pages === undefined) return 'possible'
    return this.#pages === 'all' || (this.#pages === 'until-empty-cursor' && cursor !== '') ? 'certain' : undefined
  }
}
