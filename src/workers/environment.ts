import type { AgentContext } from '../core/host.ts'
import { buildEnv, type Env, proxyEnv } from '../sandbox/env.ts'
import { REPORTER_VARIABLE } from './shims.ts'

/** Names the launch that a process descends from, so that the workers which it starts have the right parent. */
export const LAUNCH_VARIABLE = 'TROUPE_LAUNCH'

/** A worker's whole environment: the sandbox's, then the caller's, the adapter's and the user's variables. */
export function launchEnv(
  id: string,
  callers: Env,
  { home, name, proxyUrl, userEnv }: AgentContext,
  adapters?: Env,
): Record<string, string> {
  const own = { [LAUNCH_VARIABLE]: id, [REPORTER_VARIABLE]: undefined }
  const proxy = { ...proxyEnv(proxyUrl), ...(callers.NODE_OPTIONS && { NODE_OPTIONS: callers.NODE_OPTIONS }) }
  return buildEnv(home, name, callers, proxy, adapters, userEnv, own)
}

// The test's process has the user's home and keys. Only what the calling code has set for the launch is passed on.
export function withoutOwn(env: Env): Env {
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => value !== process.env[name]))
}
