import { defineHost, type Host } from '../host.ts'
import { arrayOf, checkOptions, isObject, oneOf } from '../options.ts'
import { HOST_RULES } from '../plugins.ts'
import { locate } from '../program.ts'
import { explainBoot } from './boot-failure.ts'
import { boot, type DshOptions } from './launch.ts'
import { llm } from './llm.ts'
import { readLog } from './log.ts'
import { DEFAULT_PROFILE } from './profiles.ts'
import { dshProgram } from './program.ts'

export type { DshOptions } from './launch.ts'
export type { DshNative } from './native.ts'

/**
 * DeepSeek Harness.
 *
 * @example
 * const host = dsh({ plugins: ['./lib/intercom.js'] })
 */
export function dsh(options: DshOptions = {}): Host {
  checkOptions('dsh()', options, {
    ...HOST_RULES,
    profile: oneOf('stock', 'lean', 'minimal'),
    overlay: arrayOf(
      'rows with an `id` or an `insert` list',
      (row) => isObject(row) && (typeof row.id === 'string' || Array.isArray(row.insert)),
    ),
  })
  return defineHost({
    name: 'dsh',
    env: options.env,
    locate: () => locate(dshProgram, options.bin),
    llm,
    explainBoot: (stderr) => explainBoot(stderr, options.profile ?? DEFAULT_PROFILE),
    launch: async (context) => (await boot(context, options))(context.session),
    preboot: (context) => boot(context, options),
    readLog: async ({ home }, session) => (await readLog(home, session))?.events ?? [],
  })
}
