import { createHash, randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ownFile } from '../../process/own-file.ts'
import { compileCacheDir } from '../compile-cache.ts'

const SETTINGS = { retry: { enabled: false, provider: { maxRetries: 0 } }, cacheWarming: 'off' }

/** Makes pi's folder. A troupe's agents share it as one person's would, since extensions find each other there. */
export function prepareAgentDir(home: string): string {
  const dir = join(home, '.pi', 'agent')
  writeOnce(join(dir, 'settings.json'), JSON.stringify(SETTINGS))
  return dir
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
import { AgentSession, DefaultResourceLoader } from '@earendil-works/pi-coding-agent'

const { attach } = createRequire(${plugin})(${plugin})
export default (pi) => attach(pi, { AgentSession, DefaultResourceLoader, runToolCall })
`
  const name = `troupe-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.ts`
  try {
    return writeOnce(join(compileCacheDir('pi') ?? fallbackDir, name), source)
  } catch {
    return writeOnce(join(fallbackDir, name), source)
  }
}

// By a rename, since another pi may be about to read it.
function writeOnce(file: string, content: string): string {
  if (existsSync(file)) return file
  const partial = `${file}.${randomUUID()}`
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(partial, content)
  renameSync(partial, file)
  return file
}
