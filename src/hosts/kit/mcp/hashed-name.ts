import { createHash } from 'node:crypto'

/** The longest name of a tool that providers take. */
export const MAX_NAME_LENGTH = 64

/** Cuts `name` short enough for a suffix of `digits` hex digits, which dsh and pi derive in the same way. */
export function hashedName(name: string, server: string, tool: string, digits: number): string {
  const hash = createHash('sha256').update(`${server}\0${tool}`).digest('hex').slice(0, digits)
  return `${name.slice(0, MAX_NAME_LENGTH - digits - 1)}_${hash}`
}
