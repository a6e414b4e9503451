import { getServers } from 'node:dns'
import { hostname } from 'node:os'
import { localAddresses } from '../../local-address.ts'
import type { Answer, HeldCall } from '../linux/held-call.ts'
import { destinationsOf, protocolOf, trapDatagram } from '../linux/sockets.ts'
import { absolutePath, realPath } from './paths.ts'

const DNS_PORT = 53
const DNS_HEADER = 12
/** These would look a name up for their caller. Without them it asks by DNS, which shows us the name. */
const RESOLVER_SOCKET = /^(\/var)?\/run\/(nscd|systemd\/resolve|avahi-daemon)\//
/** These would run a command for their caller, with all the user's rights. */
const SERVICE_SOCKET =
  /\/(docker|containerd|podman)[^/]*\.sock$|\/tmux-\d+\/[^/]+$|^\/run\/(screen\/|dbus\/|(user\/\d+\/)?systemd\/private$|user\/\d+\/bus$)/

export interface NetworkRules {
  online?: boolean
  isWritable(path: string): boolean
  /** The traps that are still open. */
  traps: Set<() => void>
  /** Call it while the caller waits. The function that it returns reports a refusal. */
  reporter(): (method: 'TCP' | 'UDP' | 'DNS', address: string) => void
  onRefusedSocket(path: string): void
}

/** Lets a `connect` or a `send` go on only if it stays on this machine. */
export function superviseNetwork(call: HeldCall, rules: NetworkRules): Answer {
  for (const destination of destinationsOf(call)) {
    if ('path' in destination) {
      if (destination.path !== '' && !mayUseSocket(call, destination.path, rules)) return 'EACCES'
    } else if (!rules.online && leavesMachine(destination)) return refuse(call, destination, rules)
  }
  return call.isUnreadable && !rules.online ? refuseUnseen(call, rules) : 'allow'
}

// Ubuntu lets only an ancestor read a process's memory, and a daemon that a guest leaves has none of ours.
function refuseUnseen(call: HeldCall, rules: NetworkRules): Answer {
  const [protocol] = (call.name === 'connect' ? /TCP|UDP/ : /UDP/).exec(protocolOf(call)) ?? []
  if (!protocol) return 'allow'
  rules.reporter()(protocol as 'TCP' | 'UDP', 'an address that this system hides from the troupe')
  return 'ENETUNREACH'
}

function mayUseSocket(call: HeldCall, given: string, rules: NetworkRules): boolean {
  const path = realPath(absolutePath(call, given))
  if (rules.isWritable(path)) return true
  if (RESOLVER_SOCKET.test(path)) return rules.online === true
  if (!SERVICE_SOCKET.test(path)) return true
  rules.onRefusedSocket(path)
  return false
}

function leavesMachine({ host, port }: { host: string; port: number }): boolean {
  // A resolver on this machine would pass the query on.
  if (port === DNS_PORT && getServers().includes(host.replace(/^\[|]$/g, ''))) return true
  return !host.startsWith('127.') && localAddresses(host).length === 0
}

function refuse(call: HeldCall, to: { host: string; port: number; data(): Buffer }, rules: NetworkRules): Answer {
  const [protocol, report, address] = [protocolOf(call), rules.reporter(), `${to.host}:${to.port}`]
  const onDatagram = (data: Buffer): void => {
    const name = to.port === DNS_PORT ? nameInQuery(data) : undefined
    if (name === undefined) report('UDP', address)
    else if (!isAboutThisMachine(name)) report('DNS', name)
  }
  // A UDP `connect` sends nothing, and programs use it to learn their own address. Only a datagram is an attempt.
  if (protocol.startsWith('UDP') && call.name === 'connect') {
    const close = trapDatagram(call, protocol.endsWith('v6'), (data) => {
      rules.traps.delete(close)
      onDatagram(data)
    })
    rules.traps.add(close)
    return 'answered elsewhere'
  }
  if (protocol.includes('TCP')) report('TCP', address)
  else onDatagram(to.data())
  return 'ENETUNREACH'
}

/** The name in the first question of a DNS query: labels that each follow their length, up to an empty one. */
function nameInQuery(query: Buffer): string | undefined {
  const labels: string[] = []
  for (let at = DNS_HEADER, length = query[at]; length !== undefined; at += length + 1, length = query[at]) {
    if (length === 0) return labels.join('.').toLowerCase() || undefined
    labels.push(query.toString('latin1', at + 1, at + 1 + length))
  }
  return undefined
}

// Programs look up the machine's own name, also under each search domain, and the names of their own addresses.
function isAboutThisMachine(name: string): boolean {
  const [own] = hostname().toLowerCase().split('.')
  return [own, 'localhost'].includes(name.split('.')[0]) || /\.(arpa|localhost)$/.test(name)
}
