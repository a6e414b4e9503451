import { statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { aBoolean, aString, checkOptions } from '../../base/options.ts'
import { isUrl, pathText } from '../../base/url.ts'
import { extendEnv } from '../../core/extension.ts'
import { type TroupeInternals, troupeInternals } from '../../core/internals.ts'
import { guardNetwork } from '../../core/network.ts'
import type { Troupe } from '../../core/types.ts'
import { findCommand } from '../../process/find-command.ts'
import { buildEnv, type Env, proxyEnv } from '../../sandbox/env.ts'
import { ARGS_RULE, TERMINAL_ENV, TERMINAL_RULES } from './options.ts'
import { createTerminal } from './terminal.ts'
import { startTerminalProcess } from './terminal-process.ts'
import type { ProgramOptions, Terminal } from './types.ts'

/**
 * Runs a program of your own in a terminal, in the troupe's sandbox.
 *
 * @example
 * const menu = await startTerminal(troupe, { command: './menu.js' })
 * await menu.waitForText('Pick one')
 * await menu.press('ArrowDown', 'Enter')
 */
export function startTerminal(troupe: Troupe, options: ProgramOptions): Promise<Terminal> {
  const internals = troupeInternals(troupe)
  if (!internals)
    return Promise.reject(new TypeError('startTerminal() takes a troupe. For the TUI of an agent, use attachTui().'))
  const name = basename(String(options?.command))
  const spec = {
    kind: 'work',
    call: { text: `startTerminal(${name})` },
    headline: () => `${name} did not start`,
    timeout: internals.options.bootTimeout,
  } as const

  return internals.wait(spec, async (signal) => {
    checkOptions('startTerminal()', options, {
      command: ['a path or a name', (value) => aString[1](value) || isUrl(value)],
      args: ARGS_RULE,
      cwd: aString,
      allowRefusedNetwork: aBoolean,
      ...TERMINAL_RULES,
    })
    if (!options.command) throw new TypeError("startTerminal() needs a command, as in { command: './cli.js' }.")
    signal.throwIfAborted()
    const { home } = internals.sandbox
    const cwd = resolve(home, options.cwd ?? '.')
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new Error(`startTerminal(): 'cwd' must be a folder that exists, and ${cwd} is none.`)
    const proxyUrl = await guardNetwork(internals, {
      name,
      kind: 'terminal',
      allowRefusedNetwork: options.allowRefusedNetwork,
    })
    const env = await withWorkers(internals, name, buildEnv(home, name, proxyEnv(proxyUrl), TERMINAL_ENV, options.env))
    const [command, ...args] = findCommand(
      pathText(options.command),
      [internals.options.baseDir, process.cwd()],
      env.PATH,
    )
    const program = { command, args: [...args, ...(options.args ?? [])], cwd, env }
    return createTerminal(await startTerminalProcess(internals, { ...options, name, agent: name, program }, signal))
  })
}

/** If the test has workers of its own, the program finds them as one of `troupe.run()` does. */
async function withWorkers<E extends Env>(troupe: TroupeInternals, name: string, env: E): Promise<E> {
  if (![...troupe.agents.values()].some(({ options }) => options.spawnedBy === 'test')) return env
  for (const extension of troupe.extensions) await troupe.sandbox.track(extension.beforeRun?.())
  return extendEnv(troupe, env, { agent: name, role: 'program' })
}
