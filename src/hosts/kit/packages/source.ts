import type { AgentContext } from '../../../core/host.ts'

export interface InstallOptions {
  /** Lets the installer, and not the agent, reach the network. Default: only for a git URL that is not a `file:` one. */
  online?: boolean
  /** Has the installer's git fetch SSH-style GitHub URLs over HTTPS. */
  sshToHttps?: boolean
  /** Lets pnpm run the package's `prepare` script, and its own and its dependencies' install scripts. dsh only. */
  allowBuild?: boolean
}

export interface PackageSource extends InstallOptions {
  kind: 'tarball' | 'link' | 'git'
  /** An absolute path, or a git URL in the form that package managers take. */
  location: string
}

const SCP_STYLE = /^(\w[\w.-]*@[\w.-]+):(?!\/\/)\/?(.+)$/
const GIT_URL = /^(git\+(file|https?|ssh):|(git|ssh):\/\/|github:|https?:\/\/)/

/** How a `plugins` entry is installed. A plain file or folder gives `undefined`, because it is loaded where it is. */
export function installKindOf(entry: string): PackageSource['kind'] | undefined {
  if (entry.startsWith('link:')) return 'link'
  if (/\.(tgz|tar\.gz)$/.test(entry)) return 'tarball'
  return GIT_URL.test(entry) || SCP_STYLE.test(entry) ? 'git' : undefined
}

export function toPackageSource(
  { resolve }: Pick<AgentContext, 'resolve'>,
  entry: string,
  options: InstallOptions,
): PackageSource | undefined {
  const kind = installKindOf(entry)
  if (kind === undefined) return undefined
  if (kind === 'git') {
    const location = entry.replace(SCP_STYLE, 'ssh://$1/$2').replace(/^(?=(https?|ssh):)/, 'git+')
    return { ...options, kind, location, online: options.online ?? !location.startsWith('git+file:') }
  }
  if (/^https?:/.test(entry)) throw new Error(`The plugin tarball ${entry} is not on this machine. Download it first.`)
  const path = entry.replace(/^(link:|file:(?!\/\/))/, '')
  return { ...options, kind, location: resolve(path, kind === 'link' ? 'linked plugin' : 'plugin tarball') }
}
