import type { ServerResponse } from 'node:http'
import type { Incoming } from '../core/route.ts'
import type { Body } from './read-body.ts'

/** Sees each request before the mock does, and resolves with whether it has dealt with it. */
export type Intercept = (incoming: Incoming & Body, response: ServerResponse) => Promise<boolean>
