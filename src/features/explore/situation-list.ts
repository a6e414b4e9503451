// The situations in which messaging plugins tend to go wrong.
import { DEFAULT_FAULTS } from '../../faults/index.ts'
import type { Plan } from './plan.ts'
import type { Traffic } from './traffic.ts'
import type { Step } from './types.ts'

export interface Situation {
  /** How progress lines and an exploration's result name it. */
  label: string
  /** Whether the system has the operations and faults that it takes. */
  isPossible: boolean
  isReachedBy(step: Step): boolean
}

export type SituationId = keyof ReturnType<typeof listSituations>

/** The situations by their ids. Each reads `traffic` as it is before the step. */
export function listSituations(traffic: Traffic) {
  return { ...ofMessages(traffic), ...ofProcessEnds(traffic), ...ofOptionalFaults(traffic), ...ofDelays(traffic) }
}

/** The situations that this step does not reach itself, but makes reachable for a later step. */
export function preparedBy(step: Step, traffic: Traffic): SituationId[] {
  const { lasting, plan } = traffic.state
  const { on, peer = on } = step
  if (step.do === 'ask') return traffic.canAnswer(peer) && traffic.asksTo(peer).length < 2 ? ['replyToNewerAsk'] : []
  if (traffic.isInFlight(step, peer) || (step.do === 'delay' && traffic.canAnswer(on))) return ['cutInFlight']
  if (lasting.some((other) => other.do === step.do)) return []
  if (step.do === 'hold') return ['sendToBusy', 'secondSendToBusy', 'askToBusy', 'busyAgentEnds']
  if (step.do !== 'freeze') return []
  return plan.helpers.includes(on)
    ? ['sendBehindFrozenHelper', 'helperEndsUnread']
    : ['sendToFrozen', 'frozenAgentEnds']
}

function ofMessages(traffic: Traffic) {
  const { state } = traffic
  const { plan } = state
  const isSend = (step: Step): boolean => step.do !== 'ask' && plan.operations.includes(step.do)
  const isAsk = (step: Step): boolean => step.do === 'ask'
  const peerIs = (step: Step, wanted: string): boolean => state.stateOf(step.peer as string) === wanted
  const isSendTo = (step: Step, wanted: string): boolean => isSend(step) && peerIs(step, wanted)
  const hasMail = (name?: string): boolean => traffic.waitingFor(name as string) > 0
  const [sends, asks] = [plan.operations.some((name) => name !== 'ask'), plan.operations.includes('ask')]
  const [hold, freeze, down] = [canHit(plan, ['hold']), canHit(plan, ['freeze']), canHit(plan, ['kill', 'stop'])]
  return {
    sendToBusy: situation('a send to a busy peer', sends && hold, (step) => isSendTo(step, 'held')),
    secondSendToBusy: situation(
      'a second send to a busy peer',
      sends && hold,
      (step) => isSendTo(step, 'held') && hasMail(step.peer),
    ),
    sendToFrozen: situation('a send to a frozen peer', sends && freeze, (step) => isSendTo(step, 'frozen')),
    sendToDead: situation('a send to a dead peer', sends && down, (step) => isSendTo(step, 'down')),
    secondSendToDead: situation(
      'a second send to a dead peer',
      sends && down,
      (step) => isSendTo(step, 'down') && hasMail(step.peer),
    ),
    mailForTwoDead: situation(
      'mail for two dead peers',
      sends && down && plan.agents.length > 2,
      (step) => isSendTo(step, 'down') && [...state.down].some((name) => name !== step.peer && hasMail(name)),
    ),
    sendBehindFrozenHelper: situation(
      'a send behind a frozen helper',
      sends && canHit(plan, ['freeze'], plan.helpers),
      (step) => isSend(step) && plan.helpers.some((name) => state.frozen.has(name)),
    ),
    askToBusy: situation('an ask to a busy peer', asks && hold, (step) => isAsk(step) && peerIs(step, 'held')),
    askToDead: situation('an ask to a dead peer', asks && down, (step) => isAsk(step) && peerIs(step, 'down')),
    twoOpenAsks: situation(
      'two open asks between two agents',
      asks,
      (step) => isAsk(step) && traffic.openAsks.some(({ on, peer }) => on === step.on && peer === step.peer),
    ),
    replyToNewerAsk: situation(
      'a reply to the newer of two open asks',
      asks && plan.canReply,
      (step) =>
        step.do === 'reply' &&
        traffic.canAnswer(step.on) &&
        traffic.asksTo(step.on).findIndex(({ text }) => text === step.ask) > 0,
    ),
    collectWaitingMail: situation(
      'a collection of waiting mail',
      plan.canCollect,
      (step) => step.do === 'collect' && traffic.hasUncollectedMail(step.on),
    ),
  }
}

function ofProcessEnds(traffic: Traffic) {
  const { state } = traffic
  const { plan } = state
  const endsAgent = (step: Step): boolean =>
    plan.endsProcess(step) && plan.agents.includes(step.on) && !state.down.has(step.on)
  const endsHelper = (step: Step): boolean => plan.endsProcess(step) && plan.helpers.includes(step.on)
  const [end, down] = [canHit(plan, ['kill', 'stop', 'restart']), canHit(plan, ['kill', 'stop'])]
  const [asks, helperEnd] = [plan.operations.includes('ask'), canHit(plan, ['kill'], plan.helpers)]
  return {
    peerEndsDuringAsk: situation(
      'the end of a peer during an ask',
      asks && end,
      (step) => endsAgent(step) && traffic.asksTo(step.on).length > 0,
    ),
    askerEnds: situation(
      'the end of an asker during its ask',
      asks && end,
      (step) => endsAgent(step) && traffic.openAsks.some(({ on }) => on === step.on),
    ),
    busyAgentEnds: situation(
      'the end of a busy agent with mail waiting',
      end && canHit(plan, ['hold']),
      // The first message starts the turn that is held, so only the second waits.
      (step) => endsAgent(step) && state.held.has(step.on) && traffic.waitingFor(step.on) > 1,
    ),
    frozenAgentEnds: situation(
      'the end of a frozen agent with mail waiting',
      end && canHit(plan, ['freeze']),
      (step) => endsAgent(step) && state.frozen.has(step.on) && traffic.waitingFor(step.on) > 0,
    ),
    restartedAgentEnds: situation(
      'the end of an agent that came back to mail',
      down,
      (step) => endsAgent(step) && traffic.restartedWithMail.has(step.on),
    ),
    helperEndsDuringAsk: situation(
      'the end of a helper during an ask',
      asks && helperEnd,
      (step) => endsHelper(step) && traffic.openAsks.length > 0,
    ),
    helperEndsWithMail: situation(
      'the end of a helper with mail for a dead peer',
      down && helperEnd,
      (step) => endsHelper(step) && [...state.down].some((name) => traffic.waitingFor(name) > 0),
    ),
    helperEndsUnread: situation(
      'the end of a helper with a message unread',
      helperEnd && canHit(plan, ['freeze'], plan.helpers),
      (step) => endsHelper(step) && traffic.hasStalledMessage,
    ),
  }
}

/** For each fault that is not a default one: the fault itself, and a message that meets it. */
function ofOptionalFaults({ state }: Traffic): Record<`${'fault' | 'messageAfter'}:${string}`, Situation> {
  const { plan } = state
  const names = plan.chosenFaults.filter((name) => !(name in DEFAULT_FAULTS))
  return Object.fromEntries(
    names.flatMap((name) => {
      const lasts = plan.faults.get(name)?.lasting !== undefined
      const isFault = (step: Step): boolean => step.do === name
      const meetsFault = (step: Step): boolean =>
        plan.operations.includes(step.do) && (lasts ? state.lasting : state.earlier.slice(-1)).some(isFault)
      return [
        [`fault:${name}`, situation(`the fault ${name}`, true, isFault)],
        [`messageAfter:${name}`, situation(`a message ${lasts ? 'during' : 'right after'} ${name}`, true, meetsFault)],
      ]
    }),
  )
}

function ofDelays(traffic: Traffic) {
  const { state } = traffic
  const { chosenFaults, operations } = state.plan
  const isDelayed = (name?: string): boolean => state.lasting.some((step) => step.do === 'delay' && step.on === name)
  return {
    sendBehindDelay: situation(
      'a send to a peer behind a delay',
      chosenFaults.includes('delay') && operations.includes('send'),
      (step) => step.do === 'send' && isDelayed(step.peer) && !state.down.has(step.peer as string),
    ),
    cutInFlight: situation(
      'a cut with a message on its way',
      chosenFaults.includes('delay') && chosenFaults.includes('cut'),
      (step) => step.do === 'cut' && traffic.isInFlight(state.earlier.at(-1), step.on),
    ),
  }
}

function situation(label: string, isPossible: boolean, isReachedBy: Situation['isReachedBy']): Situation {
  return { label, isPossible, isReachedBy }
}

function canHit(plan: Plan, faults: readonly string[], targets = plan.agents): boolean {
  return targets.length > 0 && faults.some((name) => plan.chosenFaults.includes(name))
}
