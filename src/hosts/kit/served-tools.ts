// Tools that another process serves over MCP, as an eval does. A host without MCP gets them through a small plugin.
import type { HostOptions } from './plugins.ts'

export const MCP_PREFIX = 'mcp__task__'

/** Ends the address for a host that needs a `structuredContent` in each result. Others would show it in place of the text. */
export const STRUCTURED = '?structured'

export interface ToolSpec {
  name: string
  description: string
  inputSchema: { type: 'object'; properties: Readonly<Record<string, object>>; required: string[] }
}

interface ServedTool extends ToolSpec {
  /** Rejects with the tool's error. */
  run(args: unknown): Promise<string>
}

export function toolsOverMcp(url?: string): { mcpServers?: Record<string, { url: string }> } {
  return url === undefined ? {} : { mcpServers: { task: { url } } }
}

export function toolsOverPlugin(plugin: string, url?: string): Pick<HostOptions, 'plugins' | 'env'> {
  return url === undefined ? {} : { plugins: [plugin], env: { TROUPE_TOOLS_URL: url } }
}

/** For that plugin, inside the host: the tools that are served to this agent. */
export async function fetchTools(): Promise<ServedTool[]> {
  const { tools } = await send<{ tools: ToolSpec[] }>('tools/list', {})
  return tools.map((spec) => ({
    ...spec,
    async run(args) {
      const params = { name: spec.name, arguments: args }
      const { content, isError } = await send<{ content: [{ text: string }]; isError: boolean }>('tools/call', params)
      if (isError) throw new Error(content[0].text)
      return content[0].text
    },
  }))
}

async function send<Result>(method: string, params: object): Promise<Result> {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })
  const response = await fetch(process.env.TROUPE_TOOLS_URL as string, { method: 'POST', body })
  return ((await response.json()) as { result: Result }).result
}
