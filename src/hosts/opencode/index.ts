import { defineHost, type Host } from '../host.ts'
import { locateOpencode, type Version } from './program.ts'

export function opencode({ version = 2 }: { version?: Version } = {}): Host {
  return defineHost({
    name: `opencode-v${version}`,
    locate: () => locateOpencode(version),
    launch: () => Promise.reject(new Error('This build can install opencode, but not run it.')),
  })
}
