export type Profile = 'stock' | 'lean' | 'minimal'

export type Mode = 'headless' | 'web'

export const DEFAULT_PROFILE: Profile = 'lean'

/** Rows by id, each with the service that it provides. */
type Rows = Readonly<Record<string, string | undefined>>

/** They cost boot time, offer no tool, and have nothing to do under a mock. */
const STOCK_ONLY: Rows = {
  'code-runtime': 'codeRuntime',
  'command-compact': undefined,
  'command-feedback': undefined,
  'command-goal': undefined,
  credentials: 'credentials',
  'llm-pi-ai': undefined,
  'session-query-sqlite': 'sessionQuery',
  'session-telemetry-otel': 'sessionTelemetry',
  settings: 'settings',
  typert: 'typert',
  'typert-loader': undefined,
  'typert-gateway': 'typertGateway',
}

/** All else that turns, retries, plugin tools, skills, the log and resuming can do without. */
const NOT_MINIMAL: Rows = {
  approval: 'approval',
  'attachment-local': 'attachments',
  'bash-sandbox': 'shell',
  commands: 'commands',
  'compaction-basic': 'compaction',
  'fs-sandbox': 'fs',
  goal: 'goals',
  jobs: 'jobs',
  permission: 'permissionPresets',
  'plan-mode': 'planMode',
  sandbox: 'sandbox',
  'sandbox-policy': 'sandboxPolicy',
  'session-projection': 'sessionProjections',
  'session-title': 'sessionTitle',
  'shell-env': 'shellEnv',
  'spill-local': 'spillStore',
  subagent: 'subagents',
  subprocess: 'subprocess',
  'token-meter': 'tokenMeter',
  'tool-result-pruner': 'toolResultPruner',
  'user-questions': 'userQuestions',
  web: 'web',
  'workflow-worker-thread': 'workflowEngine',
  ...Object.fromEntries(
    `agent-instructions fs-observation-policy goal-round-driver pwsh-sandbox
    repeat-tool-reminder skill-filesystem spill-policy subagent-fork-in-process subagent-spawn-in-process timeout-policy
    tool-bash tool-fs tool-fs-search tool-goal tool-jobs tool-pwsh tool-ralph tool-skill tool-str-replace-editor
    tool-subagent tool-subagent-control tool-subagent-fork tool-subagent-list-agents tool-subagent-report tool-todo
    tool-web tool-workflow web-search-deepseek`
      .split(/\s+/)
      .map((id) => [id, undefined]),
  ),
}

const LEFT_OUT: Record<Profile, Rows> = { stock: {}, lean: STOCK_ONLY, minimal: { ...STOCK_ONLY, ...NOT_MINIMAL } }

/** The web app needs the rest of the stock rows. */
const NOT_ON_LEAN_WEB = ['llm-pi-ai', 'session-telemetry-otel']

export function rowsLeftOut(profile: Profile, mode?: Mode): string[] {
  return mode === 'web' && profile === 'lean' ? NOT_ON_LEAN_WEB : Object.keys(LEFT_OUT[profile])
}

/** The smallest profile with all of these services, if `current` has left some of them out. */
export function profileWith(services: readonly string[], current: Profile): Profile | undefined {
  const lacksAny = (profile: Profile): boolean =>
    Object.values(LEFT_OUT[profile]).some((service) => service && services.includes(service))
  if (!lacksAny(current)) return undefined
  return lacksAny('lean') ? 'stock' : 'lean'
}
