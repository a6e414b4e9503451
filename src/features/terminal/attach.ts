import { abortable } from '../../base/deadline.ts'
import { checkOptions } from '../../base/options.ts'
import { targetOf } from '../../core/internals.ts'
import type { Agent } from '../../core/types.ts'
import { TERMINAL_ENV, TERMINAL_RULES } from './options.ts'
import { createTerminal } from './terminal.ts'
import { startTerminalProcess, type TerminalProcess } from './terminal-process.ts'
import type { Terminal, TerminalOptions } from './types.ts'

/**
 * Opens the host's own terminal UI on an agent's main session, and resolves when it takes input.
 *
 * @example
 * const tui = await attachTui(agent)
 * await tui.type('Hello\n')
 * await tui.waitForText('Hello to you')
 */
export function attachTui(agent: Agent, options: TerminalOptions = {}): Promise<Terminal> {
  const { troupe: internals, agent: owner } = targetOf(agent) ?? {}
  if (!internals || !owner) return Promise.reject(new TypeError('attachTui() takes an agent that troupe.spawn() gave.'))
  const name = `${agent.name}'s TUI`
  let running: TerminalProcess | undefined
  const spec = {
    kind: 'work',
    call: { agent: agent.name, text: `attachTui(${agent.name})` },
    headline: () => `${name} did not get ready`,
    evidence: () => running?.evidence() ?? owner.evidence(),
    timeout: internals.options.bootTimeout,
    ends: owner.gone,
  } as const

  return internals.wait(spec, async (signal) => {
    checkOptions('attachTui()', options, TERMINAL_RULES)
    if (owner.restarting) await abortable(owner.restarting, signal)
    signal.throwIfAborted()
    const { launch } = owner
    const tui = await abortable(internals.sandbox.track(launch.connection?.tui?.()), signal)
    if (!tui) {
      throw new Error(
        `${owner.options.host.name} has no terminal UI that can attach to a running agent.\n` +
          'To run a program by itself in a terminal, use startTerminal(troupe, { command }).',
      )
    }
    const env = launch.environment({ ...TERMINAL_ENV, ...tui.env }, options.env)
    const program = { command: tui.command, args: tui.args, cwd: agent.cwd, env }
    const isExitExpected = (): boolean => launch.endedBy !== undefined || launch.signal.aborted
    const opened = await startTerminalProcess(
      internals,
      { ...options, name, agent: agent.name, program, isExitExpected },
      signal,
    )
    running = opened
    const close = (): void => void opened.close(`It was closed when ${agent.name}'s process ended.`)
    launch.signal.addEventListener('abort', close, { signal: opened.signal })
    try {
      await opened.screen.until(() => opened.screen.shows(tui.ready), AbortSignal.any([signal, opened.signal]))
    } catch (error) {
      void opened.close()
      throw error
    }
    return createTerminal(opened)
  })
}
