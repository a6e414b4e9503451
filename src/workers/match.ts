import { sep } from 'node:path'
import { aString, checkOptions, type Rule } from '../base/options.ts'
import type { WorkerMatch } from '../core/agent/worker-adapter.ts'

type TextMatch = NonNullable<WorkerMatch['prompt']>

/** What is known of a launch. Its prompt is known from its first model request on. */
export interface LaunchFacts {
  args: readonly string[]
  cwd: string
  prompt?: string
}

const isPattern = (value: unknown): boolean => aString[1](value) || value instanceof RegExp
const isTextMatch = (value: unknown): boolean => isPattern(value) || typeof value === 'function'
const TEXT_MATCH: Rule = ['a string, a RegExp or a function', isTextMatch]

export function checkMatch(where: string, match: WorkerMatch): void {
  checkOptions(where, match, {
    args: [
      'a string, a RegExp, an array of them or a function',
      (value) => isTextMatch(value) || (Array.isArray(value) && value.length > 0 && value.every(isPattern)),
    ],
    cwd: TEXT_MATCH,
    prompt: TEXT_MATCH,
  })
}

/** How many conditions it has. Of the matches that fit a launch, the one with the most gets it. */
export function countConditions(match: WorkerMatch = {}): number {
  return Object.values(match).filter((value) => value !== undefined).length
}

/** Whether the launch meets the match. A prompt that is not known yet counts as met. */
export function fits({ args, cwd, prompt }: WorkerMatch = {}, facts: LaunchFacts): boolean {
  return (
    (args === undefined || hasArgs(facts.args, args)) &&
    (cwd === undefined || (typeof cwd === 'string' ? endsWithFolders(facts.cwd, cwd) : has(facts.cwd, cwd))) &&
    (prompt === undefined || facts.prompt === undefined || has(facts.prompt, prompt))
  )
}

function hasArgs(args: readonly string[], wanted: NonNullable<WorkerMatch['args']>): boolean {
  if (typeof wanted === 'function') return decide(wanted(args))
  if (typeof wanted === 'string' || wanted instanceof RegExp) return has(args.join(' '), wanted)
  return wanted.every((each) => args.some((arg) => (typeof each === 'string' ? arg === each : has(arg, each))))
}

function endsWithFolders(path: string, folders: string): boolean {
  const wanted = folders.replace(/^\.\/|(?<=.)\/+$/g, '')
  return path === wanted || path.endsWith(sep + wanted)
}

function has(text: string, wanted: TextMatch): boolean {
  if (typeof wanted === 'function') return decide(wanted(text))
  return typeof wanted === 'string' ? text.includes(wanted) : text.search(wanted) !== -1
}

function decide(verdict: unknown): boolean {
  if (!(verdict instanceof Promise)) return Boolean(verdict)
  verdict.catch(() => {})
  throw new TypeError('it returned a promise, and has to return a boolean. Remove `async`.')
}
