import type { Program } from '../program.ts'

export const piProgram: Program = {
  name: 'pi',
  package: '@earendil-works/pi-coding-agent',
  entry: 'dist/bundle/cli.js',
  variable: 'PI_BIN',
}
