import { existsSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { AgentContext, LaunchContext } from '../../../core/host.ts'
import { removeTree } from '../../../process/remove.ts'
import { lastLines } from '../../../sandbox/run.ts'
import type { PackageSource } from './source.ts'

export type InstallContext = AgentContext & Pick<LaunchContext, 'defer'>

const NEEDS_NETWORK = /NO_OFFLINE|ENOTCACHED|only-if-cached|offline mode|transport '\w+' not allowed/

/** Installs into `dir` at an agent's first launch. A restart installs again only if that install did not finish. */
export async function installOnce(dir: string, install: () => Promise<unknown>): Promise<void> {
  const done = join(dir, '.troupe-installed')
  if (existsSync(done)) return
  await removeTree(dir)
  await mkdir(dir, { recursive: true })
  await install()
  await writeFile(done, '')
}

export function installFailure(command: string, source: PackageSource, output: string): Error {
  const fix = fixFor(source, output)
  return new Error(`\`${command}\` could not install ${source.location}:\n${lastLines(output)}${fix ? `\n${fix}` : ''}`)
}

function fixFor({ online, sshToHttps }: PackageSource, output: string): string | undefined {
  if (!online && NEEDS_NETWORK.test(output)) {
    return 'An install is offline. To let it fetch what the plugin depends on, write the entry as { path, online: true }.'
  }
  if (!sshToHttps && /git@github\.com/.test(output)) {
    return 'A scratch home has no SSH keys. To fetch from GitHub over HTTPS, write the entry as { path, sshToHttps: true }.'
  }
  return undefined
}
