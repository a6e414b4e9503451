// Finds the parts of a contract that cannot fail, such as a `never` for a misspelt tool.
import { isDeepStrictEqual } from 'node:util'
import { formatValue } from '../../base/format.ts'
import { isRecord } from '../../base/values.ts'
import { matches } from '../../events/pattern.ts'
import { findPatternFlaw, findValueFlaw, possibleTypes } from '../../events/pattern-flaws.ts'
import type { EventPattern } from '../../events/types.ts'
import { toolSpecs } from './toolbox.ts'
import type { StepPattern } from './trajectory.ts'
import type { Eval } from './types.ts'

type Tool = { name: string; parameters: unknown }
type Fields = Readonly<Record<string, unknown>>

export function reportFlaws({ name }: Eval, flaws: readonly string[]): void {
  if (flaws.length > 0) throw new TypeError(flaws.map((flaw) => `The eval '${name}': ${flaw}`).join('\n'))
}

/** The flaws that show in the definition alone. */
export function findContractFlaws(definition: Eval): string[] {
  const { steps = [], mode, only, never = [] } = definition.contract
  const isUnused = !definition.contract.steps && (only ?? mode) !== undefined
  const all: StepPattern[] = [...steps, ...(only ?? []), ...never]
  return [
    ...all.map((pattern) => findPatternFlaw(pattern as EventPattern)),
    ...describeEach(
      definition,
      (pattern) => whyNeverSeen(pattern, definition) ?? unknownArgument(pattern, ownTools(definition)),
    ),
    isUnused && 'its contract has no steps, so `only` and `mode` have no effect.',
    only?.length === 0 && '`only` is empty, so no event is counted.',
    isMetByTask(definition) && 'the task itself fits its only step, so the agent need not do anything.',
    findTwinSteps(steps),
    ...(definition.goldens ?? []).map(
      ({ prevents, fails }) =>
        findValueFlaw(fails, 'fails') &&
        `the golden case '${prevents}' accepts any failure, since ${fails} matches every text.`,
    ),
  ].filter((flaw) => typeof flaw === 'string')
}

/** The flaws that show once it is known which tools the host offers. */
export function findToolFlaws(definition: Eval, offered: readonly Tool[]): string[] {
  const own = ownTools(definition)
  const tools = [...own, ...offered.filter(({ name }) => !own.some((tool) => tool.name === name))]
  const names = [...new Set(tools.map(({ name }) => name))]
  return describeEach(definition, (pattern) => {
    if (isLiteral(pattern.name) && !names.some((name) => matches(name, pattern.name)))
      return `there is no such tool. The tools are: ${names.join(', ')}.`
    // The eval's own tools were checked with its definition.
    return unknownArgument(pattern, own) ? undefined : unknownArgument(pattern, tools)
  })
}

// A step that nothing can fit fails the run. In `only` and `never`, such a pattern would go unnoticed.
function describeEach({ contract }: Eval, why: (pattern: Fields) => string | undefined): string[] {
  return (['only', 'never'] as const).flatMap((key) =>
    (contract[key] ?? []).flatMap((pattern) => {
      const reason = isRecord(pattern) && why(pattern)
      return reason ? `${formatValue(pattern)} in \`${key}\` can fit nothing: ${reason}` : []
    }),
  )
}

function whyNeverSeen(pattern: Fields, { agent = 'agent', collaborators = {} }: Eval): string | undefined {
  const types = possibleTypes(pattern)
  if (types.length > 0 && !types.some((type) => /^(message|tool)\./.test(type)))
    return 'a contract sees only message.* and tool.* events.'
  if ('seq' in pattern || 'raw' in pattern) return "a contract's events have no seq or raw."
  const agents = [agent, ...Object.keys(collaborators)]
  if (isLiteral(pattern.agent) && !agents.some((name) => matches(name, pattern.agent)))
    return `there is no such agent. The agents are: ${agents.join(', ')}.`
  return undefined
}

function unknownArgument({ name, args }: Fields, tools: readonly Tool[]): string | undefined {
  if (typeof name !== 'string' || !isRecord(args) || 'asymmetricMatch' in args) return undefined
  const schema = tools.find((tool) => tool.name === name)?.parameters
  if (!isRecord(schema) || !isRecord(schema.properties) || schema.additionalProperties) return undefined
  const known = Object.keys(schema.properties)
  const unknown = Object.keys(args).find((key) => !known.includes(key))
  return unknown && `${name} has no argument '${unknown}'. It has: ${known.join(', ') || 'none'}.`
}

function isMetByTask({ task, agent = 'agent', contract: { steps = [], mode = 'ordered', only } }: Eval): boolean {
  const [step] = steps
  if (steps.length !== 1 || mode !== 'ordered' || only || !isRecord(step)) return false
  const prompt = { type: 'message.user', agent, source: 'user', text: task }
  return Object.values(step).every(isLiteral) && matches(prompt, step)
}

function findTwinSteps(steps: readonly StepPattern[]): string | undefined {
  const twin = steps.find(
    (step, at) =>
      isDeepStrictEqual(step, steps[at + 1]) &&
      (['tool.call', 'tool.result'] as const).every((type) => isRecord(step) && possibleTypes(step).includes(type)),
  )
  return twin && `one call and its result would meet the step ${formatValue(twin)} twice. Give it type: 'tool.call'.`
}

function ownTools(definition: Eval): Tool[] {
  return toolSpecs(definition).map(({ name, inputSchema }) => ({ name, parameters: inputSchema }))
}

const isLiteral = (value: unknown): boolean => typeof value === 'string' || value instanceof RegExp
