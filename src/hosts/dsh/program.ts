import type { Program } from '../program.ts'

export const dshProgram: Program = {
  name: 'dsh',
  package: '@deepseek-ai/dsh',
  entry: 'lib/bin.js',
  variable: 'DSH_BIN',
  global: true,
}
