import { install } from '../hosts/install/install.ts'
import { findReleases } from '../hosts/list.ts'

export async function installHosts(specs: readonly string[]): Promise<void> {
  for (const { program } of findReleases(specs)) await install(program, (line) => console.log(line))
}
