import type { Arrow } from '../../arrows.ts'
import type { TraceRecord } from '../../format.ts'

export const ARROW_STATUS: Record<Arrow['status'], string> = {
  delivered: 'delivered',
  lost: 'never arrived',
  refused: 'refused',
  unknown: 'outcome unknown',
  duplicate: 'delivered again',
}

export function seconds(milliseconds: number): string {
  return `${(milliseconds / 1000).toFixed(3)} s`
}

/** A time that is only an estimate has a sign that says so, and fewer digits. */
export function timeOf(record: TraceRecord): string {
  return 'isEstimate' in record ? `≈ ${(record.t / 1000).toFixed(1)} s` : seconds(record.t)
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`
}
