import { isRecord, show } from '../../src/base/values.ts'
import type { LlmRequest, LlmTool } from '../conversation/request.ts'
import type { ReplyPart, ToolCallStep } from '../script/steps.ts'
import type { ToolRules } from '../wire/format.ts'
import type { Problem } from './failures.ts'

/** The tools of a request for which its provider would answer 400. */
export function findInvalidTools({ tools }: LlmRequest, rules: ToolRules): Problem[] {
  const seen = new Set<string>()
  return tools.flatMap((tool) => {
    const isRepeated = rules.needsUniqueNames && tool.parameters !== undefined && seen.has(tool.name)
    seen.add(tool.name)
    const reason = isRepeated
      ? 'Two tools have this name.'
      : (checkName(ownName(tool), rules) ?? checkSchema(tool, rules))
    if (!reason) return []
    return {
      summary: `was offered the tool ${show(tool.name, 200)}, which a real provider would refuse.\n${reason}`,
      advice: 'Correct the tool. If your provider accepts it, set allowInvalidTools.',
    }
  })
}

/** The scripted calls that a real model could not have made. */
export function findUnofferedCalls(parts: readonly ReplyPart[], request: LlmRequest, rules: ToolRules): Problem[] {
  const isChecked = (part: ReplyPart): part is ToolCallStep => part.type === 'toolCall' && !part.options?.allowUnoffered
  return parts.filter(isChecked).flatMap(({ name }) => {
    const reason = whyNotOffered(name, request, rules)
    if (!reason) return []
    return {
      summary: `has a script that calls the tool ${show(name, 200)}, which the request did not offer.\n${reason}`,
      advice: `Check the name, and that the plugin registered the tool. If the test means it, write toolCall(${show(name, 200)}, args, { allowUnoffered: true }).`,
    }
  })
}

function whyNotOffered(name: string, request: LlmRequest, rules: ToolRules): string | undefined {
  if (rules.forbidsCalls(request)) return 'The request tells the model to call no tool.'
  const names = request.tools.map((tool) => tool.name)
  if (names.includes(name)) return undefined
  const nameProblem = checkName(name, rules)
  if (!nameProblem && rules.mayOffer?.(name, request)) return undefined

  const hint = names.length > 0 ? `The nearest name is ${show(findNearest(name, names), 200)}.` : 'It offered no tools.'
  return nameProblem ? `${hint} ${nameProblem}` : hint
}

/** Counts shared pairs of letters. Edit distance would be misled by the prefix that hosts put before a plugin's tools. */
function findNearest(wanted: string, names: readonly string[]): string | undefined {
  const pairs = [...`_${wanted}_`.toLowerCase().matchAll(/(?=(..))/gs)].map(([, pair]) => pair as string)
  const score = (name: string): number => pairs.filter((pair) => `_${name}_`.toLowerCase().includes(pair)).length
  return names.toSorted((a, b) => score(b) - score(a) || a.length - b.length)[0]
}

function checkName(name: string, rules: ToolRules): string | undefined {
  return rules.name.test(name) ? undefined : `A tool's name must have ${rules.nameInWords}.`
}

function checkSchema(tool: LlmTool, rules: ToolRules): string | undefined {
  const { parameters } = tool
  if (!isRecord(parameters) || Object.keys(parameters).length === 0) return undefined
  // Gemini's clients write types in capitals.
  if (parameters.type === 'object' || parameters.type === 'OBJECT') return rules.checkSchema(parameters, tool)
  return `Its parameters must be a JSON Schema with type: 'object', but the type is ${show(parameters.type)}.`
}

function ownName({ name, namespace }: LlmTool): string {
  return namespace ? name.slice(namespace.length).replace(/^__/, '') : name
}
