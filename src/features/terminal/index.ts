export { attachTui } from './attach.ts'
export type { Key } from './keys.ts'
export { startTerminal } from './start.ts'
export type { Terminal, TerminalOptions } from './types.ts'
