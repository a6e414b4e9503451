import { ownFile } from '../../base/own-file.ts'
import { preloadArg } from '../../base/preload-arg.ts'

/** The argument that makes pi's process load its modules and then wait for its session. */
export const HOLD = preloadArg(ownFile('hold', import.meta.url))

/** The `type` of the line that a held process prints once it waits for its session. */
export const HELD = 'troupe_held'
