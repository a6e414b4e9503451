import type { Arrow } from '../../arrows.ts'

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

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`
}
