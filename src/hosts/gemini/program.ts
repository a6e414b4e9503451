import type { Program } from '../install/program.ts'

export const geminiProgram: Program = {
  name: 'gemini',
  package: '@google/gemini-cli',
  entry: 'bundle/gemini.js',
  variable: 'GEMINI_BIN',
}
