import { join, resolve } from 'node:path'
import type { AgentContext } from '../../core/host.ts'

type Context = Pick<AgentContext, 'cwd' | 'userEnv'>

/** The path that the user put in a variable of the host's, if any. */
export function userPath({ cwd, userEnv }: Context, variable: string): string | undefined {
  const value = userEnv?.[variable]
  return value ? resolve(cwd, value) : undefined
}

/** The host's config folder: the one that `variable` names, or else the one called `usual` in the home. */
export function configFolder(context: Context & { home: string }, variable: string, usual: string): string {
  return userPath(context, variable) ?? join(userPath(context, 'HOME') ?? context.home, usual)
}

/** Whether the user's `env` replaces or removes the path that the adapter puts in a variable. */
export function isMoved(context: Context, variable: string, ours: string): boolean {
  return variable in (context.userEnv ?? {}) && userPath(context, variable) !== ours
}

/** Throws if the user has moved a folder that the adapter has to fill. `reason` says why, and what to do. */
export function refuseMove(context: Context, variable: string, ours: string, reason: string): void {
  if (isMoved(context, variable, ours)) throw new Error(`${variable} cannot be set through \`env\`. ${reason}`)
}
