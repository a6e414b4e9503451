import type { Program } from '../install/program.ts'

// The package's own command, cli-entry.js, only starts this file in a second process.
export const qwenProgram: Program = {
  name: 'qwen',
  package: '@qwen-code/qwen-code',
  entry: 'cli.js',
  variable: 'QWEN_BIN',
}
