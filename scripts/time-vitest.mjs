import { fileURLToPath } from 'node:url'
import { execa } from 'execa'

const VITEST = fileURLToPath(new URL('../node_modules/vitest/vitest.mjs', import.meta.url))
const CONFIG = fileURLToPath(new URL('./time-vitest.config.mjs', import.meta.url))

/** The milliseconds of a whole Vitest run of one `*.case.mjs` file in `cwd`. It throws if a test fails. */
export async function timeVitest(cwd, file, env) {
  const args = [VITEST, 'run', file, '--root', cwd, '--config', CONFIG, '--configLoader', 'native']
  return (await execa(process.execPath, args, { cwd, env })).durationMs
}
