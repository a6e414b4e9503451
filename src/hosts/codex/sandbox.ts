import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { AgentContext, LaunchContext, WorkerContext } from '../../core/host.ts'
import { inForceIn } from '../../sandbox/confine/confinement.ts'
import { isInside } from '../../sandbox/files.ts'
import { runInHome } from '../../sandbox/run.ts'
import { noteOnce } from '../install/note-once.ts'
import { writeBwrapStandIn } from './bwrap-stand-in.ts'
import type { CodexOptions } from './config.ts'

const CONFINED = { sandbox_mode: 'workspace-write' }
// Codex runs a command directly if the profile forbids nothing. Unlike `danger-full-access`, a profile keeps the
// permission asks, so a test that denies a command does the same on both kinds of machine.
const UNCONFINED = {
  default_permissions: 'troupe',
  permissions: { troupe: { filesystem: { ':root': 'write' }, network: { enabled: true } } },
}
const NO_SANDBOX = 'danger-full-access'
const OWN_SANDBOX = ['sandbox_mode', 'sandbox_workspace_write', 'default_permissions', 'permissions']
const LINUX_FIX = 'On Ubuntu, allow them with: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0'
const NESTED = {
  problem: "Codex's sandbox cannot run inside the troupe's, since macOS allows only one.",
  fix: 'To have it, give the troupe confine: false.',
}

/** How Codex's sandbox can work here, or else why it cannot. */
interface Support {
  /** What goes before Codex's command line. */
  prefix?: string[]
  config?: object
  problem?: string
  fix?: string
}

export interface Sandbox {
  commandLine: [string, ...string[]]
  config: object
}

const probes = new Map<string, Promise<Support>>()

/** The default sandbox settings, and how to start Codex so that they work. */
export async function chooseSandbox(
  context: LaunchContext,
  bin: string,
  { config = {} }: CodexOptions,
): Promise<Sandbox> {
  const support = config.sandbox_mode === NO_SANDBOX ? {} : await findSupport(context, bin)
  const { problem, fix } = support
  const confined = { commandLine: commandLineOf(bin, support), config: { ...CONFINED, ...support.config } }
  if (problem === undefined) return confined
  const asked = OWN_SANDBOX.find((key) => config[key] !== undefined)
  if (asked === undefined) {
    await noteOnce(`${problem} Its shell commands run without it. ${fix}`)
    return { commandLine: [bin], config: UNCONFINED }
  }
  context.warn(`${problem} No command can run in the sandbox that \`config.${asked}\` asks for. Leave that out. ${fix}`)
  return confined
}

/** A worker's caller picks the sandbox, so its settings are left as they are. */
export async function workerCommandLine(
  context: WorkerContext,
  bin: string,
  { config = {} }: CodexOptions,
): Promise<Sandbox['commandLine']> {
  const isOff =
    config.sandbox_mode === NO_SANDBOX ||
    context.args.some(
      (arg) => arg.includes(NO_SANDBOX) || /^--(yolo|dangerously-bypass-approvals-and-sandbox)$/.test(arg),
    )
  const support = context.isTask && !isOff ? await findSupport(context, bin) : {}
  const { problem, fix } = support
  if (problem) context.warn(`${problem} Its shell commands fail, unless it runs with --sandbox ${NO_SANDBOX}. ${fix}`)
  return commandLineOf(bin, support)
}

function commandLineOf(bin: string, { prefix = [] }: Support): Sandbox['commandLine'] {
  return [...prefix, bin] as unknown as Sandbox['commandLine']
}

async function findSupport(context: AgentContext, bin: string): Promise<Support> {
  const { files, network } = (await inForceIn(context.home)) ?? {}
  if (files === 'Seatbelt') return NESTED
  if (process.platform !== 'linux') return {}
  const key = `${files} ${bin}`
  if (!probes.has(key)) probes.set(key, probe(context, bin, network === 'seccomp'))
  return probes.get(key) as Promise<Support>
}

// On Linux, Codex confines a command with bubblewrap, which needs user namespaces.
async function probe(context: AgentContext, bin: string, hasWarden: boolean): Promise<Support> {
  const cause = await whySandboxFails(context, [bin])
  if (cause === undefined) return {}
  const standIn = hasWarden ? tryStandIn() : undefined
  if (standIn && !(await whySandboxFails(context, commandLineOf(bin, standIn)))) return standIn
  return { problem: `Codex's sandbox needs user namespaces, which do not work here (${cause}).`, fix: LINUX_FIX }
}

function tryStandIn(): Support | undefined {
  try {
    const dir = writeBwrapStandIn()
    const config = isInside('/tmp', dir) ? { sandbox_workspace_write: { exclude_slash_tmp: true } } : {}
    // A shell changes PATH, because the user's `env` would replace a variable of ours.
    return { prefix: ['/bin/sh', '-c', 'PATH="$0:$PATH" exec "$@"', dir], config }
  } catch {
    // The cache is read-only.
    return undefined
  }
}

async function whySandboxFails(
  { home, name, dir }: AgentContext,
  [command, ...args]: Sandbox['commandLine'],
): Promise<string | undefined> {
  const CODEX_HOME = join(dir, 'sandbox-probe')
  await mkdir(CODEX_HOME, { recursive: true })
  const options = { home, name, cwd: home, env: { CODEX_HOME } }
  const { failed, output } = await runInHome(command, [...args, 'sandbox', '--', 'true'], options)
  return failed ? /^(bwrap: |.*error building bubblewrap command).*/m.exec(output)?.[0] : undefined
}
