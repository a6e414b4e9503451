import { ownFile } from '../../../base/own-file.ts'
import { preloadArg } from '../../../base/preload-arg.ts'
import type { Env } from '../../../sandbox/env.ts'
import { compileCacheDir } from './compile-cache.ts'
import { prepareSnapshot } from './node-snapshot.ts'

// V8 is tuned for a process that lives long, and an agent under test lives for seconds. These flags also apply to a
// plugin's code, so each may only put work off: none turns a feature or a compiler off.
const SHORT_LIFE = [
  // V8 would otherwise optimise the WebAssembly of fetch's HTTP parser in every process, and wait for that on exit.
  '--wasm-tiering-budget=200000000',
  // A boot keeps most of what it allocates, so collecting early frees little.
  '--min-semi-space-size=16',
  '--initial-old-space-size=128',
  // V8 would otherwise optimise the module loader just as the last modules are loaded.
  '--invocation-count-for-maglev=10000',
  '--invocation-count-for-turbofan=50000',
]

const HIDE_TUNING = ownFile('hide-tuning', import.meta.url)

export interface TuningOptions {
  /**
   * Compiles every function as its module loads. The compile cache then has them all, and a first turn compiles
   * nothing. It slows down code that is not in that cache.
   */
  eager?: boolean
}

export interface Tuning {
  /** Arguments for Node, to go before the script. */
  args: string[]
  env: Env
}

/** Makes a host that runs on Node start sooner. Its threads, forks and child processes inherit none of this. */
export async function tuneNode({ eager = false }: TuningOptions = {}): Promise<Tuning> {
  const flags = [...SHORT_LIFE, ...(eager ? ['--no-lazy'] : [])]
  const snapshot = await prepareSnapshot(flags)
  // Processes with and without a snapshot would keep replacing each other's entries in one folder.
  const cache = compileCacheDir(snapshot ? 'compiled-with-snapshot' : 'compiled')
  if (cache === undefined) return { args: [], env: {} }
  // Each option is one argument. A worker with its own `env` parses them again, and would stop at a separate value.
  const args = [...(snapshot ? [...flags, `--snapshot-blob=${snapshot}`] : []), preloadArg(HIDE_TUNING)]
  return { args, env: { NODE_COMPILE_CACHE: cache, TROUPE_COMPILE_CACHE: cache } }
}
