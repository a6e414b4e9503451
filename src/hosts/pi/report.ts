import type { EventInit } from '../../events/types.ts'

/**
 * The scenario plugin reports as a status line of this name. That travels on stdout, so unlike a call on the control
 * channel it keeps its place among pi's own events.
 */
export const REPORT_KEY = 'agent-troupe'

/** An event, or the news that pi has opened a session. */
export type Report = EventInit | { type: 'session'; id: string }
