import { type Env, ownEnv, proxyEnv } from '../../../sandbox/env.ts'
import type { InstallOptions } from './source.ts'

/** The proxy, certificate and SSH settings that an online install takes from the test. Tokens are not passed on. */
const NETWORK_VARIABLES = [
  ...['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]),
  ...['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'GIT_SSL_CAINFO', 'SSH_AUTH_SOCK'],
]
const GITHUB_SSH = ['git@github.com:', 'ssh://git@github.com/', 'git+ssh://git@github.com/']

/** Keeps npm and pnpm from every request that an install does not need. */
export const NO_EXTRA_REQUESTS: Env = {
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  pnpm_config_update_notifier: 'false',
  GIT_TERMINAL_PROMPT: '0',
}

/** What an installer gets on top of the sandbox's environment. The host's `env` overrides it. */
export function installerEnv({ online, sshToHttps }: InstallOptions, proxyUrl: string, hostEnv: Env = {}): Env {
  const offline = String(online !== true)
  const registry = process.env.npm_config_registry ?? process.env.NPM_CONFIG_REGISTRY
  const network = online
    ? { ...ownEnv(NETWORK_VARIABLES), npm_config_registry: registry, pnpm_config_registry: registry }
    : // SSH and git's own protocol would bypass the proxy.
      { ...proxyEnv(proxyUrl), GIT_ALLOW_PROTOCOL: 'file:http:https' }
  const env: Env = {
    ...NO_EXTRA_REQUESTS,
    ...network,
    npm_config_offline: offline,
    pnpm_config_offline: offline,
    ...hostEnv,
  }
  return (sshToHttps ? GITHUB_SSH : []).reduce((soFar, from) => rewriteGitUrl(soFar, from, 'https://github.com/'), env)
}

/** Adds an `insteadOf` to the git config that `env` carries, so that no config file is touched. */
export function rewriteGitUrl(env: Env, from: string, to: string): Env {
  const index = Number(env.GIT_CONFIG_COUNT ?? 0)
  return {
    ...env,
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: `url.${to}.insteadOf`,
    [`GIT_CONFIG_VALUE_${index}`]: from,
  }
}
