// Notes when each turn ends, on the clock that all processes share.
export const inject = ['tools']

export function apply(ctx) {
  const times = []
  ctx.on('session/event', (_session, { type }) => type === 'turn/end' && times.push(String(process.hrtime.bigint())), {
    prepend: true,
  })
  ctx.tools.register({
    name: 'times',
    description: 'times',
    parameters: { type: 'object' },
    output: { schema: { type: 'object' }, render: () => [] },
    execute: async () => ({ times }),
  })
}
