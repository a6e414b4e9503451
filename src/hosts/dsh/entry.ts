import { dependsOn } from '../../base/manifest.ts'
import { ownFile } from '../../base/own-file.ts'
import { toolsOverPlugin } from '../kit/served-tools.ts'
import type { KnownHost } from '../known-host.ts'
import { dshProgram } from './program.ts'

export const dshEntry: KnownHost = {
  program: dshProgram,
  command: 'dsh',
  create: async (url, options) =>
    (await import('./index.ts')).dsh({
      ...toolsOverPlugin(ownFile('./tools-plugin', import.meta.url), url),
      ...options,
    }),
  findPlugin: (_dir, manifest) =>
    manifest.dsh || dependsOn(manifest, /^@deepseek-ai\/(dsh|cordis)/) ? '.' : undefined,
  fileFields: ({ dsh }: { dsh?: { bundle?: { patch?: unknown } } }) => ({ 'dsh.bundle.patch': dsh?.bundle?.patch }),
}
