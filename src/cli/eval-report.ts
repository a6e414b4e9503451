import { escapeControls } from '../base/escape-controls.ts'
import { formatDuration } from '../base/format.ts'
import type { GoldenResult } from '../features/evals/goldens.ts'
import type { EvalResult } from '../features/evals/result.ts'
import { describeTotals } from '../features/live/totals.ts'

const say = (text: string, indent = ''): void => {
  for (const line of text.split('\n')) console.log(indent + escapeControls(line))
}
const label = (pass: boolean): string => (pass ? 'PASS' : 'FAIL')
const kind = ({ selfReported }: EvalResult): string => (selfReported ? 'self-reported' : 'integration')

export function reportGoldens(name: string, goldens: readonly GoldenResult[], all: boolean): void {
  for (const { pass, prevents, reason } of goldens) {
    if (all || !pass) say(`${label(pass)}  ${name}, golden case: ${prevents}`)
    if (reason) say(reason, '      ')
  }
  if (goldens.length === 0 && all) say(`${name}: no golden cases`)
  if (goldens.length === 0) return
  say(`${name}: ${goldens.filter(({ pass }) => pass).length} of ${goldens.length} golden cases hold`)
}

export function reportRun(result: EvalResult, file: string): void {
  const { verdict, timing, cost, failures, trace } = result
  const facts = `${kind(result)}, ${formatDuration(timing.durationMs)}, ${describeTotals(cost)}`
  say(`${label(verdict === 'pass')}  ${result.eval} (${facts})`)
  say([...failures, ...(trace ? [`Trace: troupe show ${trace}`] : []), `Result: ${file}`].join('\n'), '      ')
}

export function reportRate(results: readonly EvalResult[]): void {
  const [first] = results
  if (!first) return
  const passed = results.filter(({ verdict }) => verdict === 'pass').length
  const rate = `${passed} of ${results.length} passed (${Math.round((100 * passed) / results.length)}%)`
  say(`${first.eval}: ${rate}, ${first.model} on ${first.harness}, ${kind(first)}`)
}
