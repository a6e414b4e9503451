// One port, the gateway, relays each server with a `url` that a host finds by itself. The path says which one is meant.
import { localAddresses } from '../../../sandbox/local-address.ts'

const MARK = '/troupe-relay'
// An address is taken as text, since the host may have yet to expand the variables in it.
const ADDRESS = /^(https?):\/\/(\[[^\]]+\]|[^/?#@:]+)((?::[^/?#@]*)?(?:[/?].*)?)$/
const THROUGH_GATEWAY = new RegExp(`${MARK}/([^/]+)/(https?)/([^/?]+)(.*)$`)

/** The address at which the gateway relays this server. One on another machine stays, and meets the refusing proxy. */
export function throughGateway(gateway: string, name: string, url: string): string {
  // It may have the gateway of an earlier launch.
  const [, protocol, host = '', rest] = ADDRESS.exec(behindGateway(url)?.url ?? url) ?? []
  return localAddresses(host).length > 0
    ? `${gateway}${MARK}/${encodeURIComponent(name)}/${protocol}/${host}${rest}`
    : url
}

/** What an address of the gateway, or its path, stands for. */
export function behindGateway(address: string): { name: string; url: string } | undefined {
  const [, name, protocol, host, rest] = THROUGH_GATEWAY.exec(address) ?? []
  return name === undefined ? undefined : { name: decodeURIComponent(name), url: `${protocol}://${host}${rest}` }
}
