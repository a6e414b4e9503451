import { BlockList, isIP } from 'node:net'
import { hostname, networkInterfaces } from 'node:os'

export interface Machine {
  name: string
  /** Those of its network interfaces. */
  addresses: readonly string[]
}

const LOOPBACK = ['127.0.0.1', '::1']
const LOOPBACK_NAME = /^((.+\.)?localhost|localhost[46]|localhost[46]?\.localdomain[46]?|ip6-(localhost|loopback))$/
// Debian and Ubuntu give the machine's name this address.
const OWN_NAME_ADDRESS = '127.0.1.1'
// A connection to "any address" goes to the loopback address.
const UNSPECIFIED = new Map([
  ['0.0.0.0', '127.0.0.1'],
  ['::ffff:0:0', '127.0.0.1'],
  ['::', '::1'],
])

/**
 * The IP addresses to try, in order, if the host of a URL means this machine. For any other host there are none.
 * No name is looked up, so the answer never depends on a DNS server.
 */
export function localAddresses(host: string, machine: Machine = thisMachine()): string[] {
  // The URL parser lowers the case, and turns forms such as 2130706433, 0x7f.1 and [0:0:0:0:0:0:0:1] into the usual one.
  const name = URL.parse(`http://${host}`)?.hostname.replace(/^\[|\]$|\.$/g, '') ?? ''
  if (isIP(name)) {
    const address = UNSPECIFIED.get(name) ?? name
    return isOwnAddress(address, machine) ? [address] : []
  }
  if (LOOPBACK_NAME.test(name)) return LOOPBACK
  const own = machine.name.toLowerCase()
  const [short] = own.split('.')
  if (name === '' || ![own, short, `${short}.local`].includes(name)) return []
  return [...new Set([...LOOPBACK, ...(process.platform === 'linux' ? [OWN_NAME_ADDRESS] : []), ...machine.addresses])]
}

// A BlockList also matches the IPv4-mapped form of an address.
function isOwnAddress(address: string, machine: Machine): boolean {
  const familyOf = (ip: string): 'ipv4' | 'ipv6' => (isIP(ip) === 4 ? 'ipv4' : 'ipv6')
  const own = new BlockList()
  own.addSubnet('127.0.0.0', 8)
  for (const ip of ['::1', ...machine.addresses]) own.addAddress(ip, familyOf(ip))
  return own.check(address, familyOf(address))
}

function thisMachine(): Machine {
  try {
    const interfaces = Object.values(networkInterfaces()).flatMap((list) => list ?? [])
    return { name: hostname(), addresses: interfaces.map(({ address }) => address) }
  } catch {
    // Some containers do not let a process list the interfaces.
    return { name: hostname(), addresses: [] }
  }
}
