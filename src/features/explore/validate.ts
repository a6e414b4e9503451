import { formatValue } from '../../base/format.ts'
import { aBoolean, aDuration, aFunction, arrayOf, aString, checkOptions, oneOf, type Rule } from '../../base/options.ts'
import { isRecord } from '../../base/values.ts'
import { WRITABLE } from '../../core/troupe.ts'
import { BUILT_IN_FAULTS } from '../../faults/index.ts'
import { FaultState } from './fault-state.ts'
import { Plan } from './plan.ts'
import { SEEDS } from './seeds.ts'
import type { ExploreOptions, KnownFinding, Step, System } from './types.ts'

const FAULTS = Object.keys(BUILT_IN_FAULTS)

const aCount = (least: number): Rule => [
  `a whole number from ${least} up`,
  (value) => Number.isInteger(value) && (value as number) >= least,
]
const aPattern: Rule = ['a string or a RegExp', (value) => aString[1](value) || value instanceof RegExp]
const mapOf = (expected: string, test: (item: unknown) => boolean): Rule => [
  `an object of ${expected}`,
  (value) => isRecord(value) && Object.values(value).every(test),
]

export function checkSystem(system: System): Plan {
  checkOptions('The system', system, {
    agents: mapOf("agents' options", isRecord),
    messages: ['an object', isRecord],
    guarantees: ['an array', Array.isArray],
    operations: mapOf('functions', aFunction[1]),
    collect: aFunction,
    setup: aFunction,
    startWorker: aFunction,
    faults: arrayOf(`${FAULTS.join(', ')} or { name, inject }`, (item) => isRecord(item) || oneOf(...FAULTS)[1](item)),
    preconditions: mapOf('functions', aFunction[1]),
    helpers: mapOf('strings or RegExps', aPattern[1]),
    files: mapOf('strings or RegExps', aPattern[1]),
    timeout: aDuration,
    bootTimeout: aDuration,
    baseDir: aString,
    strict: aBoolean,
    writable: WRITABLE,
    allowRefusedChanges: aBoolean,
    confine: aBoolean,
  })
  const plan = new Plan(system)
  const mistake = findNameClash(plan) || findMissingPart(plan) || findUnusableFault(plan)
  if (mistake) throw new TypeError(`The system cannot be explored: ${mistake}.`)
  return plan
}

type Mistake = string | false | undefined

function findNameClash(plan: Plan): Mistake {
  const { agents, helpers, operations, chosenFaults, system } = plan
  const helper = helpers.find((name) => agents.includes(name))
  const operation = operations.find((name) => plan.isFault({ do: name }))
  const fault = system.faults?.find(
    (each, index) =>
      typeof each !== 'string' &&
      ([...FAULTS, ...plan.cures, 'reply', 'collect'].includes(each.name) || chosenFaults.indexOf(each.name) !== index),
  )
  return (
    (helper && `'${helper}' is an agent, so no helper can have that name`) ||
    (operation && `'${operation}' is a fault, so no operation can have that name`) ||
    (plan.canCollect && operations.includes('collect') && 'it has `collect`, so no operation can have that name') ||
    (typeof fault === 'object' && `the name '${fault.name}' is taken, so give that fault another`)
  )
}

function findMissingPart(plan: Plan): Mistake {
  const { guarantees } = plan
  const { operations = {}, preconditions = {} } = plan.system
  const steps = [...actionsOf(plan), ...plan.faults.keys()]
  const unknown = Object.keys(preconditions).find((name) => !steps.includes(name))
  return (
    (plan.agents.length < 2 && 'it needs two agents or more') ||
    (plan.operations.length === 0 && 'it needs an operation that sends something, such as `send`') ||
    (guarantees.includes('roster') && !operations.roster && "the guarantee 'roster' needs the operation `roster`") ||
    (guarantees.includes('replies') &&
      !(operations.ask && operations.reply) &&
      "the guarantee 'replies' needs the operations `ask` and `reply`") ||
    (unknown && `it has a precondition for '${unknown}', which is none of ${steps.join(', ')}`)
  )
}

function findUnusableFault(plan: Plan): Mistake {
  const name = plan.chosenFaults.find((each) => plan.stepsOf(each).length === 0)
  const fault = plan.faults.get(name as string)
  if (!fault) return undefined
  const [on] = plan.targetsOf(fault)
  const reason = on === undefined ? 'it needs `helpers`' : fault.refusal?.(plan.system, on)
  return `the fault '${name}' has nothing to hit${reason ? `: ${reason}` : ''}`
}

export function checkExploreOptions(options: ExploreOptions, plan: Plan): void {
  checkOptions('explore()', options, {
    seed: ['a whole number from 0 to 2147483647', (value) => aCount(0)[1](value) && (value as number) < SEEDS],
    budget: aDuration,
    runs: aCount(1),
    steps: aCount(1),
    shrinkBudget: aCount(0),
    shrinkTo: aCount(0),
    replays: aCount(1),
    known: arrayOf('{ reason, broken, steps }', isRecord),
    onProgress: aFunction,
    signal: ['an AbortSignal', (value) => value instanceof AbortSignal],
  })
  for (const [index, known] of options.known?.entries() ?? []) checkKnown(known, `Known finding ${index + 1}`, plan)
}

function checkKnown(known: KnownFinding, where: string, plan: Plan): void {
  checkOptions(where, known, {
    reason: aString,
    broken: oneOf(...plan.guarantees, 'error'),
    steps: ['an array of steps', Array.isArray],
    message: aPattern,
  })
  const needed = ['reason', 'broken', 'steps', ...(known.broken === 'error' ? ['message'] : [])]
  const missing = needed.find((key) => Reflect.get(known, key) === undefined)
  if (missing) throw new TypeError(`${where} needs '${missing}'.`)
  checkSteps(known.steps, plan, `${where}, step`)
}

function actionsOf({ operations, canReply, canCollect }: Plan): string[] {
  return [...operations, ...(canReply ? ['reply'] : []), ...(canCollect ? ['collect'] : [])]
}

export function checkSteps(steps: readonly Step[], plan: Plan, label = 'Step'): void {
  if (!Array.isArray(steps)) throw new TypeError(`The steps must be an array, got ${formatValue(steps)}.`)
  const state = new FaultState(plan)
  for (const [index, step] of steps.entries()) {
    const where = `${label} ${index + 1}`
    const fault = plan.faults.get(step?.do)
    const isCure = plan.cures.includes(step?.do)
    const fields = fault?.fields?.(plan.system) ?? {}
    checkOptions(where, step, {
      do: oneOf(...actionsOf(plan), ...plan.faults.keys(), ...plan.cures),
      on: oneOf(...(fault ? plan.targetsOf(fault) : [...plan.agents, ...(isCure ? plan.helpers : [])])),
      peer: oneOf(...plan.agents),
      text: aString,
      ask: aString,
      rush: aBoolean,
      ...fields,
    })
    const isMessage = step.do === 'reply' || plan.operations.includes(step.do)
    const own = !isMessage ? Object.keys(fields) : ['peer', 'text', ...(step.do === 'reply' ? ['ask'] : [])]
    const missing = ['do', 'on', ...own].find((key) => Reflect.get(step, key) === undefined)
    if (missing) throw new TypeError(`${where} needs '${missing}'.`)
    const reason = fault?.refusal?.(plan.system, step.on)
    if (reason) throw new TypeError(`${where}: '${step.do}' cannot hit ${step.on}: ${reason}.`)
    const obstacle = state.isPossible(step)
      ? !state.allows(step) && `the precondition of '${step.do}' does not hold`
      : `${step.on} is in no state to ${step.do}`
    if (obstacle) throw new TypeError(`${where} cannot follow those before it: ${obstacle}.`)
    state.apply(step)
  }
}
