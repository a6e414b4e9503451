// Runs inside opencode, and registers the tools of an eval.
import { fetchTools } from '../kit/served-tools.ts'

interface Context {
  tool: { transform(change: (tools: { add(tool: object): void }) => void): Promise<void> }
}

// v1 calls `server`, and v2 `setup`.
export default {
  id: 'task-tools',
  async server(): Promise<object> {
    const entries = (await fetchTools()).map(({ name, description, inputSchema, run }) => [
      name,
      { description, args: inputSchema.properties, execute: run },
    ])
    return { tool: Object.fromEntries(entries) }
  },
  async setup(ctx: Context): Promise<void> {
    const remote = await fetchTools()
    await ctx.tool.transform((tools) => {
      for (const { name, description, inputSchema: input, run } of remote) {
        const execute = async (args: unknown): Promise<object> => ({ content: await run(args) })
        tools.add({ name, description, input, options: { codemode: false }, execute })
      }
    })
  },
}
