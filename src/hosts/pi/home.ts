import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, extname, join } from 'node:path'
import { writeAtomically } from '../../base/files.ts'
import { ownFile } from '../../base/own-file.ts'
import type { AgentContext } from '../../core/host.ts'
import { isInside } from '../../sandbox/files.ts'
import { compileCacheDir } from '../kit/tuning/compile-cache.ts'
import { resolveAsPi } from './log.ts'

const SETTINGS = { retry: { enabled: false, provider: { maxRetries: 0 } }, cacheWarming: 'off' }

/** Makes pi's folder. A troupe's agents share it as one person's would, since extensions find each other there. */
export function prepareAgentDir(context: AgentContext): string {
  const dir = resolveAsPi(context, context.userEnv?.PI_CODING_AGENT_DIR || join(context.home, '.pi', 'agent'))
  const settings = join(dir, 'settings.json')
  // A folder outside the scratch home is the user's own, and keeps its settings.
  if (!isInside(context.home, dir)) return dir
  if (!existsSync(settings)) writeAtomically(settings, JSON.stringify(SETTINGS))
  linkChildExtension(dir)
  return dir
}

// A child process loads what is in this folder, and finds its parent's mock through it. A copy would have to be compiled.
function linkChildExtension(dir: string): void {
  const target = ownFile('child-extension', import.meta.url)
  const link = join(dir, 'extensions', `troupe${extname(target)}`)
  if (existsSync(link)) return
  mkdirSync(dirname(link), { recursive: true })
  // Windows lets few users link to a file.
  if (process.platform === 'win32') writeAtomically(link, `export { default } from ${JSON.stringify(target)}\n`)
  else symlinkSync(target, link)
}

/** pi compiles extensions into `jiti` in the temporary folder, and has no setting for another place. */
export function shareCompiledExtensions(home: string): void {
  const shared = compileCacheDir('jiti')
  const link = join(home, 'tmp', 'jiti')
  if (shared === undefined || existsSync(link)) return
  try {
    mkdirSync(shared, { recursive: true })
    symlinkSync(shared, link, 'junction')
  } catch {
    // In a read-only project, each troupe compiles for itself.
  }
}

/**
 * Writes the extension that hands pi's modules to the scenario plugin. It is TypeScript, because only what pi compiles
 * gets the running pi's modules. Its path is the same for all tests, because the path is the key to the compile cache.
 */
export function writeLoader(fallbackDir: string): string {
  const plugin = JSON.stringify(ownFile('plugin', import.meta.url))
  const source = `import { createRequire } from 'node:module'
import { runToolCall } from '@earendil-works/pi-agent-core'
import { AgentSession, DefaultResourceLoader, ExtensionRunner } from '@earendil-works/pi-coding-agent'

const { attach } = createRequire(${plugin})(${plugin})
export default (pi) => attach(pi, { AgentSession, DefaultResourceLoader, ExtensionRunner, runToolCall })
`
  const name = `troupe-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.ts`
  try {
    return ensureContent(join(compileCacheDir('pi') ?? fallbackDir, name), source)
  } catch {
    return ensureContent(join(fallbackDir, name), source)
  }
}

function ensureContent(file: string, content: string): string {
  if (!existsSync(file) || readFileSync(file, 'utf8') !== content) writeAtomically(file, content)
  return file
}
