import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { LaunchContext } from '../../core/host.ts'
import { runInHome } from '../../sandbox/run.ts'
import { noteOnce } from '../note-once.ts'
import type { CodexOptions } from './config.ts'

const CONFINED = { sandbox_mode: 'workspace-write' }
// Codex runs a command directly if the profile forbids nothing. Unlike `danger-full-access`, a profile keeps the
// permission asks, so a test that denies a command does the same on both kinds of machine.
const UNCONFINED = {
  default_permissions: 'troupe',
  permissions: { troupe: { filesystem: { ':root': 'write' }, network: { enabled: true } } },
}
const OWN_SANDBOX = ['sandbox_mode', 'sandbox_workspace_write', 'default_permissions', 'permissions']
const FIX = 'On Ubuntu, allow them with: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0'

const probes = new Map<string, Promise<string | undefined>>()

/** The default sandbox settings. On Linux, Codex confines a command with bubblewrap, which needs user namespaces. */
export async function sandboxConfig(
  context: LaunchContext,
  bin: string,
  { config = {} }: CodexOptions,
): Promise<object> {
  if (process.platform !== 'linux' || config.sandbox_mode === 'danger-full-access') return CONFINED
  if (!probes.has(bin)) probes.set(bin, whySandboxFails(context, bin))
  const cause = await probes.get(bin)
  if (cause === undefined) return CONFINED
  const problem = `Codex's sandbox needs user namespaces, which do not work here (${cause}).`
  const asked = OWN_SANDBOX.find((key) => config[key] !== undefined)
  if (asked === undefined) {
    await noteOnce(`${problem} Its shell commands run without it. ${FIX}`)
    return UNCONFINED
  }
  context.warn(`${problem} No command can run in the sandbox that \`config.${asked}\` asks for. Leave that out. ${FIX}`)
  return CONFINED
}

async function whySandboxFails({ home, name, dir, cwd }: LaunchContext, bin: string): Promise<string | undefined> {
  const CODEX_HOME = join(dir, 'sandbox-probe')
  await mkdir(CODEX_HOME, { recursive: true })
  const { failed, output } = await runInHome(bin, ['sandbox', '--', 'true'], { home, name, cwd, env: { CODEX_HOME } })
  return failed ? /^bwrap: .*/m.exec(output)?.[0] : undefined
}
