// Tells a failure that comes from this machine, or from how a part was run here, from a fault of the plugin.
import { globSync } from 'node:fs'
import { dependenciesOf, findInstalled } from './copy.ts'
import type { Subject } from './subjects.ts'

const MISSING = [
  /(?:^|: )([\w.+-]+): (?:command )?not found/m,
  /command not found: ([\w.+-]+)$/m,
  /env: ['‘]?([\w.+-]+)['’]?: No such file/,
  /\bspawn(?:Sync)? ([\w.+-]+) ENOENT/,
  /Executable not found in \$PATH: "?([\w.+-]+)/,
  /No module named '(\w+)/,
]
const MISSING_PACKAGE = /Cannot find (?:package|module) ['"]((?:@[\w.-]+\/)?\w[\w.-]*)/
const REMOTE =
  /ENOTCACHED|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|fetch failed|Could(?:n't| not) (?:resolve|connect)|CONNECT tunnel failed|[Nn]etwork (?:is unreachable|connectivity|was disabled)|gh auth login|[Nn]o (?:such|git) remote|no upstream|'origin\b/
const KEY = /\b[A-Z][A-Z\d_]*(?:KEY|TOKEN|SECRET|PASSWORD|_URL)\b/
const LACK = /required|missing|not set|must be set|not (?:defined|found|provided)|unbound|please set/i

/** Why a failure with this text says nothing of the plugin, if it does not. */
export function findExcuse(text: string, { path, name }: Subject): string | undefined {
  const program = MISSING.map((pattern) => pattern.exec(text)?.[1]).find(Boolean)
  if (program && program !== name && !ships(path, program)) return `It needs ${program}, which is not installed.`
  const [, dependency] = MISSING_PACKAGE.exec(text) ?? []
  if (dependency && dependenciesOf(path).includes(dependency) && !findInstalled(path, dependency))
    return `It needs the dependency ${dependency}. Install that in its folder first.`
  if (REMOTE.test(text)) return 'It needs the network or a remote.'
  const variable = text.split('\n').flatMap((line) => (LACK.test(line) && KEY.exec(line)) || [])[0]
  return variable && `It needs the variable ${variable}. Give it with --env.`
}

function ships(path: string, name: string): boolean {
  return globSync(`{,*/,*/*/}${name}{,.py}`, { cwd: path, exclude: ['node_modules'] }).length > 0
}
