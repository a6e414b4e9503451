import type { Messages } from 'agent-troupe'

/** How the intercom's messages show in the events. A message's body pairs its send with its delivery. */
// #region messages
export const messages: Messages = {
  sent: ({ name, args }) =>
    name === 'intercom' &&
    ['send', 'ask', 'reply'].includes(args?.action) && {
      kind: args.action,
      key: args.message,
      to: args.to,
      answers: args.id,
    },
  delivered: (event) =>
    event.type === 'message.user'
      ? event.source === 'intercom' && /^(?:Message|Question) from .*?: (.*)/s.exec(event.text)?.[1]
      : event.name === 'intercom' && /^Reply from .*?: (.*)/s.exec(event.text)?.[1],
  roster: ({ name, details }) => name === 'intercom' && details?.agents?.map((agent: { alias: string }) => agent.alias),
}
// #endregion
