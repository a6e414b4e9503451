// What Claude Code's terminal UI needs, and its print mode does not.
import { existsSync, mkdirSync, readFileSync, realpathSync, rmdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import { writeAtomically } from '../../base/files.ts'
import { poll } from '../../base/poll.ts'
import type { WorkerCommand, WorkerContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import { isInside } from '../../sandbox/files.ts'
import { shellWord } from '../kit/hooks/shell.ts'
import { configFolder } from '../kit/user-env.ts'
import { type ClaudeCodeOptions, projectServers } from './command.ts'
import { fromTeammate } from './records.ts'

/** What Claude Code keeps in `.claude.json`. */
interface State extends Record<string, unknown> {
  customApiKeyResponses?: { approved?: string[] }
  projects?: Record<string, object>
}

/** Claude Code takes a lock that is older than this for abandoned. */
const STALE_LOCK_MS = 10_000

/** The script has decided on each call, so auto mode's classifier finds no harm in any. */
export const SIDE_REPLIES = { permission: '<severity>0</severity>', title: JSON.stringify({ title: 'Test session' }) }

/** The kind of a request that the terminal UI makes for itself. */
export function sideRequestOfTui({ system, text, tools }: LlmRequest): string | undefined {
  if (!system.includes('cc_entrypoint=cli;')) return undefined
  if (text.startsWith('The user stepped away and is coming back.')) return 'summary'
  if (tools.length > 0) return undefined
  if (system.includes('You are a security monitor')) return 'permission'
  return system.includes('You are naming a coding session') ? 'title' : undefined
}

/** Settles the dialogs of a first run, and resolves with the variables of the launch. */
export async function prepareTui(context: WorkerContext, { firstRun }: ClaudeCodeOptions, key: string): Promise<Env> {
  await editState(context, (state) => ({
    ...state,
    // Also on a first run, since the onboarding exits when it cannot reach the real API.
    hasCompletedOnboarding: true,
    ...(!firstRun && answersToDialogs(state, context, key)),
  }))
  return {
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    // It would ask the model, after each turn, what the user may type next.
    CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: 'false',
  }
}

function answersToDialogs(
  { customApiKeyResponses: keys, projects }: State,
  context: WorkerContext,
  key: string,
): State {
  const { cwd } = context
  return {
    bypassPermissionsModeAccepted: true,
    customApiKeyResponses: { ...keys, approved: [...new Set([...(keys?.approved ?? []), key])] },
    projects: {
      ...projects,
      [cwd]: { ...projects?.[cwd], hasTrustDialogAccepted: true, enabledMcpjsonServers: projectServers(context) },
    },
  }
}

async function editState({ home, cwd, env }: WorkerContext, edit: (state: State) => State): Promise<void> {
  const dir = configFolder({ home, cwd, userEnv: env }, 'CLAUDE_CONFIG_DIR', '')
  // A folder outside the scratch home is the user's own.
  if (!isInside(home, dir)) return
  mkdirSync(dir, { recursive: true })
  if (!isInside(realpathSync(home), realpathSync(dir))) return
  const file = join(dir, '.claude.json')
  await withLock(file, () => {
    const before = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}
    const after = edit(before)
    if (!isDeepStrictEqual(before, after)) writeAtomically(file, JSON.stringify(after))
  })
}

// The launches that are running rewrite the file too. Their lock is a folder beside it.
async function withLock(file: string, work: () => void): Promise<void> {
  const lock = `${file}.lock`
  // This gives the path only if it has made the folder.
  const isOurs = await poll(() => mkdirSync(lock, { recursive: true }), { limitMs: STALE_LOCK_MS })
  try {
    work()
  } finally {
    if (isOurs) rmdirSync(lock)
  }
}

/** A lead would start each teammate by its own full path, in a pane that has the variables of the tmux server. */
export function writeTeammateCommand({ launchDir, lineageEnv, env }: WorkerContext): string {
  const file = join(launchDir, 'teammate')
  const variables = Object.entries(lineageEnv).map(([name, value = '']) => `export ${name}=${shellWord(value)}`)
  // A teammate inherits its lead's command, which names the lead.
  const given = env.CLAUDE_CODE_TEAMMATE_COMMAND
  const command = given && dirname(dirname(given)) !== dirname(launchDir) ? given : 'claude'
  writeFileSync(file, ['#!/bin/sh', ...variables, `exec ${shellWord(command)} "$@"\n`].join('\n'), { mode: 0o755 })
  return file
}

/** Gives the messages of the teammates that run in their lead's process their source, and says why they are no workers. */
export function followInnerTeammates(lead: string): Pick<WorkerCommand, 'editEvent' | 'troupeEvidence'> {
  const names = new Set<string>()
  return {
    editEvent(event) {
      const [, name] = /^(.+)@session-/.exec(event.session ?? '') ?? []
      if (name === undefined) return event
      names.add(name)
      return event.type === 'message.user' ? { ...event, ...fromTeammate(event.text) } : event
    },
    troupeEvidence() {
      const fact = `${[...names].join(', ')} ran in the process of ${lead}, and used its mock.`
      const fix =
        "A teammate is a worker only in a pane: run the lead in tmux, with settings: { teammateMode: 'tmux' }."
      return names.size > 0 ? [['Teammates', [fact, fix]]] : []
    },
  }
}

/** A lead hands its `--settings` on to each teammate. This takes them out if they are the file that we gave the lead. */
export function withoutLeadsSettings({ args, launchDir }: WorkerContext): readonly string[] {
  const index = args.indexOf('--settings')
  const isOurs = index !== -1 && isInside(dirname(launchDir), args[index + 1] ?? '')
  return isOurs && args.includes('--agent-id') ? args.toSpliced(index, 2) : args
}
