import { install } from '../hosts/install.ts'
import { findHosts } from '../hosts/list.ts'

export async function installHosts(names: readonly string[]): Promise<void> {
  for (const { program } of findHosts(names)) await install(program, (line) => console.log(line))
}
