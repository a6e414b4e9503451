import { join } from 'node:path'
import { tailJsonLines } from '../../base/tail.ts'
import type { LaunchContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { ERRORS_VARIABLE } from './report-error.ts'

export interface PluginErrors {
  /** For the host's process. */
  env: Env
  /** Emits at once what has been reported so far. */
  catchUp(): void
}

type Context = Pick<LaunchContext, 'dir' | 'emit' | 'defer'> & { phase?: number; launchDir?: string }

/** Emits an `error` event for each call of `reportPluginError()` in the process of this launch. */
export function followPluginErrors(context: Context): PluginErrors {
  const file = join(context.launchDir ?? context.dir, `plugin-errors-${context.phase}`, 'errors.jsonl')
  const emit = ({ text }: { text: string }): void => context.emit({ type: 'error', source: 'plugin', text })
  return { env: { [ERRORS_VARIABLE]: file }, catchUp: tailJsonLines(context, file, emit) }
}
