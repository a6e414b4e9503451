import type { Connection } from '../../core/host.ts'
import { locate } from '../install/program.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import type { InstallContext } from '../kit/packages/installer.ts'
import { readPlugin } from '../kit/parts/declared.ts'
import { isFolder } from '../kit/parts/files.ts'
import { type Listed, listServers, type PartsAdapter, slashCommand } from '../kit/parts/index.ts'
import { findSkills, skillFolders } from '../kit/parts/skills.ts'
import { installExtensions } from './install.ts'
import type { PiApi, PiOptions } from './launch.ts'
import { piLayout } from './layout.ts'
import { piProgram } from './program.ts'

interface Command {
  name: string
  description?: string
  source: 'extension' | 'prompt' | 'skill'
  sourceInfo: { path: string; source: string }
}

export function withSkills(context: InstallContext, options: PiOptions): PiOptions {
  const args = skillFolders(findSkills(context, options)).flatMap((folder) => ['--skill', folder])
  return { ...options, args: [...args, ...(options.args ?? [])] }
}

export async function piParts(
  context: WithMcp,
  options: PiOptions,
  connection: Connection<PiApi>,
): Promise<PartsAdapter> {
  const { rpc } = connection.api as PiApi
  const paths = await installExtensions(context, locate(piProgram, options).path, options)
  /** Why the last run of each extension command failed. pi accepts the prompt all the same. */
  const failures = new Map<string | undefined, string | undefined>()
  context.subscribe((event) => {
    if (event.type !== 'native' || event.name !== 'extension_error') return
    const { extensionPath, error } = event.data as { extensionPath?: string; error?: string }
    failures.set(extensionPath, error)
  })
  return {
    folders: [...paths.filter(isFolder).map((path) => readPlugin(path, piLayout)), ...findSkills(context, options)],
    async list() {
      const { commands } = await rpc<{ commands: Command[] }>('get_commands')
      const listed = commands.map(({ name: id, description, source, sourceInfo }): Listed => {
        const [kind, name] =
          source === 'skill' ? (['skills', id.replace(/^skill:/, '')] as const) : (['commands', id] as const)
        return { kind, id, name, description, file: sourceInfo.path, isBuiltIn: sourceInfo.source === 'builtin' }
      })
      return [...listed, ...listServers(context)]
    },
    async run({ id }, args) {
      if (/\s/.test(id)) throw new Error(`A user cannot type '${id}' as a command, since it has a space.`)
      failures.delete(`command:${id}`)
      await connection.prompt?.(slashCommand(id, args))
      await connection.sync?.()
      if (failures.has(`command:${id}`)) throw new Error(`The command threw: ${failures.get(`command:${id}`)}`)
    },
  }
}
