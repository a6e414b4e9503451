import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { AgentContext, LaunchContext, WorkerContext } from '../../core/host.ts'
import { runInHome } from '../../sandbox/run.ts'
import { noteOnce } from '../install/note-once.ts'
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
const FIX = 'On Ubuntu, allow them with: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0'

const probes = new Map<string, Promise<string | undefined>>()

/** The default sandbox settings. On Linux, Codex confines a command with bubblewrap, which needs user namespaces. */
export async function sandboxConfig(
  context: LaunchContext,
  bin: string,
  { config = {} }: CodexOptions,
): Promise<object> {
  const problem = config.sandbox_mode === NO_SANDBOX ? undefined : await findProblem(context, bin)
  if (problem === undefined) return CONFINED
  const asked = OWN_SANDBOX.find((key) => config[key] !== undefined)
  if (asked === undefined) {
    await noteOnce(`${problem} Its shell commands run without it. ${FIX}`)
    return UNCONFINED
  }
  context.warn(`${problem} No command can run in the sandbox that \`config.${asked}\` asks for. Leave that out. ${FIX}`)
  return CONFINED
}

/** A worker's caller picks the sandbox, so it is left as it is. */
export async function checkWorkerSandbox(
  context: WorkerContext,
  bin: string,
  { config = {} }: CodexOptions,
): Promise<void> {
  const isOff =
    config.sandbox_mode === NO_SANDBOX ||
    context.args.some(
      (arg) => arg.includes(NO_SANDBOX) || /^--(yolo|dangerously-bypass-approvals-and-sandbox)$/.test(arg),
    )
  const problem = context.isTask && !isOff && (await findProblem(context, bin))
  if (problem) context.warn(`${problem} Its shell commands fail, unless it runs with --sandbox ${NO_SANDBOX}. ${FIX}`)
}

async function findProblem(context: AgentContext, bin: string): Promise<string | undefined> {
  if (process.platform !== 'linux') return undefined
  if (!probes.has(bin)) probes.set(bin, whySandboxFails(context, bin))
  const cause = await probes.get(bin)
  return cause && `Codex's sandbox needs user namespaces, which do not work here (${cause}).`
}

async function whySandboxFails({ home, name, dir }: AgentContext, bin: string): Promise<string | undefined> {
  const CODEX_HOME = join(dir, 'sandbox-probe')
  await mkdir(CODEX_HOME, { recursive: true })
  const { failed, output } = await runInHome(bin, ['sandbox', '--', 'true'], {
    home,
    name,
    cwd: home,
    env: { CODEX_HOME },
  })
  return failed ? /^bwrap: .*/m.exec(output)?.[0] : undefined
}
