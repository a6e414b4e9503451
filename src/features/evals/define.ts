import { aBoolean, aDuration, aFunction, arrayOf, aString, checkOptions, type Rule } from '../../base/options.ts'
import { isRecord } from '../../base/values.ts'
import { checkPattern } from '../../events/pattern.ts'
import { findContractFlaws, reportFlaws } from './contract-flaws.ts'
import { aMode, isPattern } from './trajectory.ts'
import type { Eval } from './types.ts'

const anObject: Rule = ['an object', isRecord]
const patterns = arrayOf('patterns', isPattern)
const isName = (value: unknown): boolean => typeof value === 'string' && /^[a-z][\w-]{0,47}$/i.test(value)
const aName: Rule = ['a name of up to 48 letters, digits, _ and -', isName]
const byName: Rule = [
  'an object whose keys are names of up to 48 letters, digits, _ and -',
  (value) => isRecord(value) && Object.keys(value).every(isName),
]

const RULES: Record<keyof Eval, Rule> = {
  name: aName,
  task: aString,
  agent: aName,
  state: aFunction,
  tools: byName,
  files: anObject,
  collaborators: byName,
  resume: aBoolean,
  maxTurns: ['a whole number above 0', (value) => Number.isInteger(value) && (value as number) > 0],
  timeout: aDuration,
  contract: anObject,
  goldens: arrayOf('golden cases', isRecord),
}

// The runner calls defineEval() again on what a file exports, and one warning is enough.
const checked = new WeakSet<object>()

/**
 * States a task, a contract and fake collaborators. `troupe eval` runs the default export of each `*.eval.ts` file.
 *
 * @example
 * export default defineEval({
 *   name: 'saves-a-note',
 *   task: 'Note down that we need milk.',
 *   tools: { save: { description: 'Saves a note', parameters: { text: { type: 'string' } }, run: () => 'Saved.' } },
 *   contract: { steps: [{ type: 'tool.call', name: 'save', args: { text: /milk/ } }] },
 * })
 */
export function defineEval<State>(definition: Eval<State>): Eval<State> {
  check('defineEval()', definition, RULES, ['name', 'task', 'contract'])
  const { name, agent = 'agent', tools = {}, collaborators = {}, contract, goldens = [] } = definition
  const where = `The eval '${name}'`
  if (name === 'all') throw new TypeError(`${where} needs another name: --eval all means every eval.`)
  for (const [key, tool] of Object.entries(tools)) {
    const parameters: Rule = [
      "a schema for each argument, such as { text: { type: 'string' } }",
      (value) => isRecord(value) && Object.values(value).every(isRecord),
    ]
    check(`${where}, tools.${key}`, tool, { description: aString, parameters, run: aFunction }, ['description', 'run'])
  }
  for (const [key, one] of Object.entries(collaborators)) {
    if (key === agent) throw new TypeError(`${where}: '${key}' is the agent under evaluation. Rename the collaborator.`)
    const script: Rule = ['an array of steps', Array.isArray]
    const own = isRecord(one) && 'script' in one ? { script, cue: aFunction } : { act: aFunction }
    check(`${where}, collaborators.${key}`, one, { description: aString, ...own }, ['description', ...Object.keys(own)])
  }
  const terms = { steps: patterns, mode: aMode, only: patterns, never: patterns, outcome: aFunction }
  check(`${where}, contract`, contract, terms, [])
  const { steps = [], only = [], never = [], outcome } = contract
  if (steps.length + never.length === 0 && !outcome) {
    throw new TypeError(`${where}: its contract would pass anything. Give it steps, never or outcome.`)
  }
  for (const pattern of [...steps, ...only, ...never]) checkPattern(pattern)
  for (const [index, golden] of goldens.entries()) {
    const events: Rule = ['an array or a string', (value) => Array.isArray(value) || typeof value === 'string']
    const fails: Rule = ['a RegExp', (value) => value instanceof RegExp]
    const rules = { prevents: aString, events, state: anObject, fails }
    check(`${where}, goldens[${index}]`, golden, rules, ['prevents', 'events', 'fails'])
  }
  if (!checked.has(definition)) reportFlaws(definition, findContractFlaws(definition))
  checked.add(definition)
  return definition
}

function check(where: string, options: object, rules: Record<string, Rule | undefined>, required: string[]): void {
  checkOptions(where, options, rules as Record<string, Rule>)
  const missing = required.find((key) => Reflect.get(options, key) === undefined)
  if (missing) throw new TypeError(`${where}: '${missing}' is missing. It must be ${rules[missing]?.[0]}.`)
}
