import { dependsOn } from '../../base/manifest.ts'
import { ownFile } from '../../base/own-file.ts'
import { toolsOverPlugin } from '../kit/served-tools.ts'
import type { KnownHost } from '../known-host.ts'
import { piLayout } from './layout.ts'
import { piProgram } from './program.ts'

export const piEntry: KnownHost = {
  program: piProgram,
  command: 'pi',
  usage: 'pi()',
  create: async (url, options) =>
    (await import('./index.ts')).pi({
      ...toolsOverPlugin(ownFile('./tools-plugin', import.meta.url), url),
      ...options,
    }),
  layout: piLayout,
  findPlugin: (_dir, manifest) => (manifest.pi || dependsOn(manifest, /\/pi-coding-agent$/) ? '.' : undefined),
  fileFields: ({ pi }: { pi?: { extensions?: unknown; skills?: unknown } }) => ({
    'pi.extensions': included(pi?.extensions),
    'pi.skills': included(pi?.skills),
  }),
}

// pi marks an exclusion with `!` or `-`, and a forced inclusion with `+`.
function included(paths: unknown): unknown {
  if (Array.isArray(paths)) return paths.map(included)
  if (typeof paths !== 'string') return paths
  return /^[!-]/.test(paths) ? undefined : paths.replace(/^\+/, '')
}
