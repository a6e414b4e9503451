import { aBoolean, anEnv, arrayOf, type Rule } from '../../base/options.ts'
import type { Env } from '../../sandbox/env.ts'
import type { Size } from './screen.ts'
import type { TerminalOptions } from './types.ts'

const aLength: Rule = [
  'a whole number from 2 to 1000',
  (value) => typeof value === 'number' && Number.isInteger(value) && value >= 2 && value <= 1000,
]

export const SIZE_RULES: Record<keyof Size, Rule> = { cols: aLength, rows: aLength }

export const TERMINAL_RULES: Record<keyof TerminalOptions, Rule> = { ...SIZE_RULES, env: anEnv, allowExit: aBoolean }

export const ARGS_RULE: Rule = arrayOf('strings', (item) => typeof item === 'string')

export const TERMINAL_ENV: Env = { TERM: 'xterm-256color' }
