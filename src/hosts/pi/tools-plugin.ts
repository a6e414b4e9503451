// Runs inside pi, and registers the tools of an eval.
import { fetchTools } from '../kit/served-tools.ts'

export default async function registerTools(pi: { registerTool(tool: object): void }): Promise<void> {
  for (const { name, description, inputSchema, run } of await fetchTools()) {
    pi.registerTool({
      name,
      label: name,
      description,
      parameters: inputSchema,
      execute: async (_id: string, args: unknown) => ({ content: [{ type: 'text', text: await run(args) }] }),
    })
  }
}
