import { existsSync, readdirSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import { userHome } from '../../process/user-home.ts'
import { buildEnv, type Env } from '../../sandbox/env.ts'
import { isInside } from '../../sandbox/files.ts'

/**
 * The repository around a folder, or else the folder. It gives nothing for the root, the user's home and the temporary
 * folder, whose paths are no secret.
 */
export function repositoryOf(folder: string): string | undefined {
  const isCommon = (path: string): boolean => [dirname(path), userHome(), tmpdir()].includes(path)
  for (let at = folder; !isCommon(at); at = dirname(at)) if (existsSync(join(at, '.git'))) return at
  return isCommon(folder) ? undefined : folder
}

/** Overrides the variables of an agent that would hold the repository's path, which the model could read in a shell. */
export function envHidingRepository(home: string, repository: string | undefined): Env {
  const node = dirname(process.execPath)
  if (!repository || !isInside(repository, node)) return {}
  const link = join(home, '.node')
  symlinkSync(node, link, 'junction')
  return { PATH: buildEnv(home, '').PATH?.replace(node, () => link) }
}

/** A model that knows where the repository is can read the contract, so no request may tell it. */
export function findRepositoryLeak(
  { index, system, messages, tools }: LlmRequest,
  repository: string | undefined,
): string | undefined {
  if (!repository) return undefined
  // Hosts' prompts use paths such as /repo as examples. For a repository at such a path, look for its entries instead.
  const isAtRoot = dirname(dirname(repository)) === dirname(repository)
  const places = isAtRoot ? readdirSync(repository).map((name) => join(repository, name)) : [repository]
  if (places.length === 0) return undefined
  const forms = places.flatMap((place) => [JSON.stringify(place).slice(1, -1), pathToFileURL(place).href])
  const literal = (form: string): string => form.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
  // A path must start and end where a name does: /a/b is neither in src/a/b nor in /a/bc.
  const path = new RegExp(String.raw`(?<=^|[^\w.-]|\\[nrt])(${forms.map(literal).join('|')})(?![\w-])`)
  const shown = JSON.stringify([system, messages, tools])
  const at = shown.search(path)
  if (at === -1) return undefined
  const around = shown.slice(Math.max(at - 60, 0), at + repository.length + 60)
  return `Request ${index + 1} was not sent, since it shows the repository's path, where the model could read the contract: ${around}`
}
