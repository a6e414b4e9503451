import type { Extension } from '../core/extension.ts'
import type { TroupeInternals } from '../core/internals.ts'
import { findGeneratedKeys, findSecretFields, isPlainVariable } from '../sandbox/secrets.ts'

/** Tells the troupe's redactor of each secret that the test gives, before any process can print it. */
export function learnSecrets({ redactor, timeline }: TroupeInternals): Extension {
  timeline.subscribeToEntries(({ fact }) => {
    if (fact.type === 'tool.call' && 'direct' in fact) redactor.learn(fact.args)
    if (fact.type === 'llm.response' && fact.toolCalls) redactor.hide(findSecretFields(fact.toolCalls))
  })
  return {
    admit(agents) {
      // The test may have set variables since the troupe was made.
      redactor.learn(process.env)
      for (const { options, context } of agents) {
        const { host, env = {}, passEnv = [], files, scenario, live } = options
        redactor.learn([host.env, host.options, env, files, scenario, live?.params, context.userArgs])
        redactor.hide(findGeneratedKeys([host.env, host.options, env, context.userArgs]))
        const passed = passEnv.filter((name) => !isPlainVariable(name, env[name] ?? ''))
        redactor.hide(passed.flatMap((name) => env[name] ?? []))
      }
    },
  }
}
