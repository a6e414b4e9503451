// Runs inside dsh, and registers the tools of an eval.
import { fetchTools } from '../kit/served-tools.ts'

export const inject = ['tools']

export async function apply(ctx: { tools: { register(tool: object): void } }): Promise<void> {
  for (const { name, description, inputSchema, run } of await fetchTools()) {
    ctx.tools.register({
      name,
      description,
      parameters: inputSchema,
      output: {
        schema: { type: 'object' },
        render: (_: unknown, { text }: { text: string }) => [{ type: 'text', text }],
      },
      execute: async (args: unknown) => ({ text: await run(args) }),
    })
  }
}
