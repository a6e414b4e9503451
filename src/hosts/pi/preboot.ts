import { dirname, extname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Tuning } from '../node-tuning.ts'

const HOLD = fileURLToPath(new URL(`hold.c${extname(import.meta.url).slice(1)}`, import.meta.url))

/** The `type` of the line that a held process prints once it waits for its session. */
export const HELD = 'troupe_held'

/** Makes the process load pi's modules and then wait. The library beside pi's command line has the same modules. */
export function holdBeforeSession(bin: string): Tuning {
  return {
    args: [`--require=${HOLD}`],
    env: { TROUPE_PI_MODULES: join(dirname(bin), 'index.js'), TROUPE_PI_HELD: JSON.stringify({ type: HELD }) },
  }
}
