import type { MatcherState } from 'vitest'
import { at } from '../base/call-site.ts'
import { formatValue } from '../base/format.ts'
import { aDuration, aString, checkOptions } from '../base/options.ts'
import { isRecord } from '../base/values.ts'
import { describeBusy, waitUntilAllIdle } from '../core/idle.ts'
import { targetOf, troupeInternals } from '../core/internals.ts'
import { readRecords } from '../core/records.ts'
import { findGap } from '../features/goldens/gaps.ts'
import { toGolden } from '../features/goldens/golden.ts'
import { checkFields, type GoldenFields } from '../features/goldens/lines.ts'
import type { TraceRecord } from '../features/trace/format.ts'
import { compareWithFile } from './golden-file.ts'
import { taskOf } from './owners.ts'
import { resultOf } from './result.ts'

export interface GoldenOptions {
  /** The failure that this golden guards against. It is stored in the file, and shown when the file does not match. */
  prevents: string
  /** What to keep besides type, actor and status, such as `{ 'tool.call': ['name', 'args.action'] }`. */
  fields?: GoldenFields
  /** How long the troupe may take to come to rest, in milliseconds. */
  timeout?: number
}

export function toMatchGoldenTrace(
  this: MatcherState,
  troupe: unknown,
  name: string,
  options: GoldenOptions,
): Promise<{ pass: boolean; message(): string }> {
  const internals = troupeInternals(troupe)
  if (!internals) {
    const agent = targetOf(troupe)?.agent?.name
    throw new TypeError(
      `toMatchGoldenTrace() takes a troupe. Got ${agent ? `the agent ${agent}` : formatValue(troupe)}.`,
    )
  }
  if (this.isNot) throw new TypeError('toMatchGoldenTrace() cannot be used with `.not`.')
  checkArguments(name, options)
  const task = taskOf(troupe, this)
  if (!task) throw new Error('toMatchGoldenTrace() only works inside a test.')

  const site = new Error()
  const spec = {
    kind: 'assertion',
    call: { text: `expect(troupe).toMatchGoldenTrace('${name}')` },
    headline: () => `Cannot compare with the golden trace '${name}': the troupe never came to rest`,
    evidence: () => [describeBusy(internals)],
    timeout: options.timeout,
  } as const
  const compared = internals.wait(spec, async (signal) => {
    await waitUntilAllIdle(internals, signal)
    const {
      redactor,
      options: { messages },
    } = internals
    const records = readRecords(internals) as TraceRecord[]
    const settings = { ...options, described: messages !== undefined, redactor }
    const checkGap = (): void => {
      const gap = findGap(records, settings)
      if (gap) internals.warnings.refuseIfStrict(`The golden trace '${name}' ${gap}.`)
    }
    const mismatch = compareWithFile(
      task,
      name,
      { text: toGolden(records, settings), older: toGolden(records, { ...settings, callsUnknownLost: true }) },
      checkGap,
    )
    if (mismatch) throw Object.assign(at(site, mismatch.message), mismatch)
  })
  return resultOf(compared)
}

function checkArguments(name: string, options: GoldenOptions): void {
  if (typeof name !== 'string' || !/^\w[\w-]{0,99}$/.test(name))
    throw new TypeError(
      `A golden trace's name is no path: up to 100 letters, digits, '_' and '-', such as 'ask-and-reply'. Got ${formatValue(name)}.`,
    )
  checkOptions('toMatchGoldenTrace()', options ?? {}, {
    prevents: aString,
    fields: ["an object such as { 'tool.call': ['name'] }", isRecord],
    timeout: aDuration,
  })
  if (!options?.prevents?.trim())
    throw new TypeError(
      "toMatchGoldenTrace() needs the failure that it guards against, such as { prevents: 'mail arrives twice after a restart' }.",
    )
  checkFields(options.fields ?? {})
}
