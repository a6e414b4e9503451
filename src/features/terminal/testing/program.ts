import { startTerminal } from '../index.ts'

export const MENU = new URL('./menu.js', import.meta.url)

/** Runs JavaScript in a terminal, where it stays until it is ended. */
export function runCode(troupe, code, options = {}) {
  return startTerminal(troupe, {
    command: 'node',
    args: ['-e', `process.stdin.setRawMode(true).resume();${code}`],
    ...options,
  })
}
