import { checkFields, checkJson, type Rule, refuse } from '../../src/base/checks.ts'
import { isRecord, show } from '../../src/base/values.ts'
import { NAME, OPTIONS, USAGE } from './rules.ts'
import type { Content, ContentOptions, ToolCallStep } from './steps.ts'

export function checkText({ type, text, options = {} }: Exclude<Content, ToolCallStep>, place: string): void {
  if (typeof text !== 'string') {
    refuse(place, `a string in ${type}()`, show(text), `To compute it, write (request) => ${type}(...).`)
  }
  checkContentOptions(options, OPTIONS[type], place)
}

export function checkToolCall({ name, args, options = {} }: ToolCallStep, place: string): void {
  const fix = "Write toolCall('read', { path: 'a.txt' })."
  if (!NAME[1](name)) refuse(place, "a tool's name", show(name), fix)
  if (!isRecord(args)) refuse(place, 'an object of arguments or a string', show(args), fix)
  checkJson(args, 'args', place)
  checkContentOptions(options, OPTIONS.toolCall, place)
}

function checkContentOptions(options: ContentOptions, rules: Record<string, Rule>, place: string): void {
  checkFields(options, rules, place)
  if (!options.usage) return
  checkFields(options.usage, USAGE, `${place}.usage`)
  const { input, cacheRead = 0, cacheWrite = 0 } = options.usage
  if (input !== undefined && input < cacheRead + cacheWrite) {
    const fix = 'input includes cacheRead and cacheWrite.'
    refuse(`${place}.usage`, `an input of at least ${cacheRead + cacheWrite}`, show(input), fix)
  }
}
