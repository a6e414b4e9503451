import { matches } from '../events/pattern.ts'
import { type RefusedRequest, startRefusingProxy } from '../sandbox/proxy.ts'
import type { PlannedAgent } from './extension.ts'
import type { TroupeInternals } from './internals.ts'

export interface NetworkRules {
  name: string
  kind: keyof typeof ADVICE
  harmlessAddresses?: readonly (string | RegExp)[]
  allowRefusedNetwork?: boolean
}

export function networkRulesOf({
  name,
  options: { host, allowRefusedNetwork },
}: Pick<PlannedAgent, 'name' | 'options'>): NetworkRules {
  return { name, kind: 'agent', harmlessAddresses: host.harmlessAddresses, allowRefusedNetwork }
}

const ADVICE = {
  agent: 'an agent under test has no network.\nPoint it at a server on 127.0.0.1, such as its `handlers`. ',
  program: 'a program of troupe.run() has no network.\n',
  terminal: 'a terminal has no network.\n',
}

/** Those of terminals and programs, the latest first. */
const rulesOfOthers = new WeakMap<TroupeInternals, NetworkRules[]>()

/** Starts a refusing proxy and resolves with its URL. Each refusal goes on the timeline and, unless allowed, fails the test. */
export async function guardNetwork(troupe: TroupeInternals, rules: NetworkRules): Promise<string> {
  if (rules.kind !== 'agent') rulesOfOthers.set(troupe, [rules, ...(rulesOfOthers.get(troupe) ?? [])])
  const proxy = await startRefusingProxy((request) => reportRefusal(troupe, rules, request))
  // The port is kept until the last daemon has ended. Otherwise another test's proxy could take it and get those requests.
  troupe.sandbox.defer(proxy.close)
  return proxy.url
}

/** The rules for what runs under the name of an agent, a terminal or a program. */
export function rulesOf(troupe: TroupeInternals, name: string): NetworkRules {
  const options = troupe.agents.get(name)?.options
  if (options) return networkRulesOf({ name, options })
  return rulesOfOthers.get(troupe)?.find((rules) => rules.name === name) ?? { name, kind: 'agent' }
}

export function reportRefusal(troupe: TroupeInternals, rules: NetworkRules, request: RefusedRequest): void {
  // A lookup has no port yet.
  const addresses = request.method === 'DNS' ? [443, 80].map((port) => `${request.address}:${port}`) : [request.address]
  const harmless = rules.harmlessAddresses?.some((known) => addresses.some((each) => matches(each, known))) ?? false
  troupe.timeline.emit(rules.name, { type: 'network.refused', ...request, harmless })
  if (!harmless && !rules.allowRefusedNetwork) troupe.failEvenAtShutdown(new Error(explain(rules, request)))
}

function explain({ name, kind }: NetworkRules, { method, address, url }: RefusedRequest): string {
  const target = url ? `${url} (${method})` : address
  return `${name} tried to reach ${target}, and was refused: ${ADVICE[kind]}If it may try, give it allowRefusedNetwork: true.`
}
