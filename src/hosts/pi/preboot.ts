import { dirname, join } from 'node:path'
import { ownPreload } from '../../base/own-file.ts'
import type { Tuning } from '../kit/tuning/node-tuning.ts'

const HOLD = ownPreload('hold', import.meta.url)

/** The `type` of the line that a held process prints once it waits for its session. */
export const HELD = 'troupe_held'

/** Makes the process load pi's modules and then wait. The library beside pi's command line has the same modules. */
export function holdBeforeSession(bin: string): Tuning {
  return {
    args: [`--require=${HOLD}`],
    env: { TROUPE_PI_MODULES: join(dirname(bin), 'index.js'), TROUPE_PI_HELD: JSON.stringify({ type: HELD }) },
  }
}
