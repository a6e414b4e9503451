import { dshProgram } from '../src/hosts/dsh/program.ts'
import { install } from '../src/hosts/install.ts'

/** Vitest global setup: the end-to-end tests install their hosts on first use. */
export async function setup(): Promise<void> {
  await install(dshProgram, (line) => console.error(line))
}
