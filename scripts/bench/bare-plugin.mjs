// The least that a hand-written driver puts into dsh: opens the session, says so, and carries out calls.
import { randomUUID } from 'node:crypto'

export const inject = ['agents', 'agentDefaultModel', 'tools']

export function apply(ctx, { session, resume, watchPatches }) {
  if (!watchPatches) ctx.provide('hmr', { registerConfig: async () => async () => {} })
  process.on('disconnect', () => process.exit())
  ctx
    .get('loader')
    .await()
    .then(async () => {
      const { provider, model } = ctx.agentDefaultModel.currentSelection()
      const agentOptions = { provider, model }
      const { agent } = await (resume
        ? ctx.agents.resume({ resumeSessionId: session, agentOptions })
        : ctx.agents.create({ sessionId: session, meta: { cwd: process.cwd() }, agentOptions }))
      process.on('message', async ({ prompt, name, args }) => {
        if (prompt)
          agent.followup({
            id: randomUUID(),
            role: 'user',
            content: [{ type: 'text', text: prompt }],
            source: { kind: 'user' },
          })
        const call = { callId: randomUUID(), name, arguments: args, agent, signal: new AbortController().signal }
        process.send(prompt ? {} : { text: (await ctx.tools.execute(call)).content[0].text })
      })
      process.send('ready')
    })
}
