import type { Program } from '../install/program.ts'

export const piProgram: Program = {
  name: 'pi',
  package: '@earendil-works/pi-coding-agent',
  entry: 'dist/bundle/cli.js',
  variable: 'PI_BIN',
}
