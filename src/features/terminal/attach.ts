import { abortable } from '../../base/deadline.ts'
import { checkOptions } from '../../base/options.ts'
import { type AgentInternals, type TroupeInternals, targetOf } from '../../core/internals.ts'
import type { Agent } from '../../core/types.ts'
import { buildEnv } from '../../sandbox/env.ts'
import { ARGS_RULE, TERMINAL_ENV, TERMINAL_RULES } from './options.ts'
import { createTerminal } from './terminal.ts'
import { startTerminalProcess, type TerminalProcess, type TerminalSetup } from './terminal-process.ts'
import type { Terminal, TuiOptions } from './types.ts'

const BY_ITSELF = 'To run a program by itself in a terminal, use startTerminal(troupe, { command }).'

/**
 * Opens the host's own terminal UI on an agent's main session, and resolves when it takes input. For a worker with
 * `spawnedBy: 'test'`, the UI is a launch of that worker.
 *
 * @example
 * const tui = await attachTui(agent)
 * await tui.type('Hello\n')
 * await tui.waitForText('Hello to you')
 */
export function attachTui(agent: Agent, options: TuiOptions = {}): Promise<Terminal> {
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
    const isWorker = owner.options.spawnedBy !== undefined
    checkOptions('attachTui()', options, { ...TERMINAL_RULES, ...(isWorker && { args: ARGS_RULE }) })
    const { ready, ended, ...plan } = await (isWorker
      ? planLaunch(internals, agent, owner, options)
      : planJoin(internals, agent, owner, options, signal))
    const opened = await startTerminalProcess(internals, { ...options, ...plan, name, agent: agent.name }, signal)
    running = opened
    const close = (): void => void opened.close(`It was closed when ${agent.name}'s process ended.`)
    ended?.addEventListener('abort', close, { signal: opened.signal })
    try {
      await opened.screen.until(() => opened.screen.shows(ready), AbortSignal.any([signal, opened.signal]))
    } catch (error) {
      void opened.close()
      throw error
    }
    return createTerminal(opened)
  })
}

interface Plan extends Pick<TerminalSetup, 'program' | 'isExitExpected'> {
  ready: string | RegExp
  /** Aborts when the process that the UI has joined ends. */
  ended?: AbortSignal
}

/** A UI that joins the agent's running process. */
async function planJoin(
  { sandbox }: TroupeInternals,
  { cwd }: Agent,
  owner: AgentInternals,
  options: TuiOptions,
  signal: AbortSignal,
): Promise<Plan> {
  if (owner.restarting) await abortable(owner.restarting, signal)
  signal.throwIfAborted()
  const { launch } = owner
  const tui = await abortable(sandbox.track(launch.connection?.tui?.()), signal)
  if (!tui) {
    const { name, worker } = owner.options.host
    throw new Error(
      `${name} has no terminal UI that can attach to a running agent.\n` +
        (worker?.tuiReady ? `To start its UI, give ${owner.name} spawnedBy: 'test'.` : BY_ITSELF),
    )
  }
  const env = launch.environment({ ...TERMINAL_ENV, ...tui.env }, options.env)
  return {
    program: { command: tui.command, args: tui.args, cwd, env },
    ready: tui.ready,
    ended: launch.signal,
    isExitExpected: () => launch.endedBy !== undefined || launch.signal.aborted,
  }
}

/** A UI that is itself a launch of the worker. */
function planLaunch({ sandbox }: TroupeInternals, agent: Agent, owner: AgentInternals, options: TuiOptions): Plan {
  const { name, worker } = owner.options.host
  if (!worker?.tuiReady) throw new Error(`${name} has no terminal UI that a worker can start.\n${BY_ITSELF}`)
  const env = buildEnv(sandbox.home, agent.name, TERMINAL_ENV, options.env)
  const before = owner.launch
  return {
    program: { command: agent.executable, args: options.args ?? [], cwd: agent.cwd, env },
    ready: worker.tuiReady,
    isExitExpected: () => owner.launch !== before && owner.launch.endedBy !== undefined,
  }
}
