import type { ServerResponse } from 'node:http'
import type { Incoming, Routed } from '../core/route.ts'
import type { Body } from './read-body.ts'

/** Sees what is not a model request before the mock does, and resolves with whether it has dealt with it. */
export type Intercept = (incoming: Incoming & Body, response: ServerResponse, routed: Routed) => Promise<boolean>
