import { remoteTools } from './client.ts'

export default async function bridge(pi: { registerTool(tool: object): void }): Promise<void> {
  for (const { name, description, inputSchema, run } of await remoteTools()) {
    pi.registerTool({
      name,
      label: name,
      description,
      parameters: inputSchema,
      execute: async (_id: string, args: unknown) => ({ content: [{ type: 'text', text: await run(args) }] }),
    })
  }
}
