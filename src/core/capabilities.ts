import type { Capability, Host } from './host.ts'

/** Throws, with the adapter's reason, if the host cannot do this. */
export function checkCapability(host: Host, capability: Capability, isOffered = true): void {
  const reason = host.unsupported?.[capability]
  if (reason === undefined && isOffered) return
  throw new Error(`${host.name} does not support ${capability}: ${reason ?? 'its adapter does not offer it'}.`)
}

/** The adapter's method for a capability. */
export function needCapability<T>(host: Host, capability: Capability, method: T | undefined): T {
  checkCapability(host, capability, method !== undefined)
  return method as T
}
