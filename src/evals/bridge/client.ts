import type { ToolSpec } from '../toolbox.ts'

export interface RemoteTool extends ToolSpec {
  /** Rejects with the tool's error. */
  run(args: unknown): Promise<string>
}

/** Inside a host: the tools that the eval's process serves to this agent. */
export async function remoteTools(): Promise<RemoteTool[]> {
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
