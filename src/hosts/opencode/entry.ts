import { dependsOn, exportedFile } from '../../base/manifest.ts'
import { ownFile } from '../../base/own-file.ts'
import { toolsOverPlugin } from '../kit/served-tools.ts'
import type { KnownHost } from '../known-host.ts'
import { opencodeV1Program, opencodeV2Program, type Version } from './program.ts'

// opencode's question tool would wait for a person to answer.
const NO_QUESTIONS = {
  1: { permission: { question: 'deny' } },
  2: { permissions: [{ action: 'question', resource: '*', effect: 'deny' }] },
}

export const opencodeEntries: readonly KnownHost[] = [entryOf(1), entryOf(2)]

export function entryOf(version: Version): KnownHost {
  return {
    program: version === 1 ? opencodeV1Program : opencodeV2Program,
    command: 'opencode',
    npxPackage: version === 1 ? 'opencode-ai' : '@opencode/cli',
    usage: 'opencode()',
    findPlugin(_dir, manifest) {
      if (!dependsOn(manifest, version === 1 ? /^@opencode-ai\/plugin$/ : /^@opencode\/plugin$/)) return undefined
      return (manifest.exports?.['./server'] && exportedFile(manifest, './server')) || '.'
    },
    async create(url, options) {
      const tools = toolsOverPlugin(ownFile('./tools-plugin', import.meta.url), url)
      return (await import('./index.ts')).opencode({ version, config: NO_QUESTIONS[version], ...tools, ...options })
    },
  }
}
