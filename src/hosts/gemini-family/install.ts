import { join } from 'node:path'
import { writeFiles } from '../../sandbox/files.ts'
import { locate } from '../install/program.ts'
import { installFolders } from '../kit/install-folders.ts'
import type { InstallContext } from '../kit/packages/installer.ts'
import { findSkills } from '../kit/parts/skills.ts'
import { homeEnv } from './home.ts'
import type { FamilyMember, FamilyOptions } from './member.ts'

export async function install(
  context: InstallContext,
  member: FamilyMember,
  options: FamilyOptions,
): Promise<FamilyOptions> {
  const { layout, configFolder, program } = member
  const installed = await installFolders(context, options, {
    layout,
    converts: (manifest) => manifest !== layout.manifests[0],
    installed: join(configFolder, 'extensions', '*', '/').replaceAll('\\', '/'),
    // Gemini CLI keeps all git config from its own clone, so it could not reach ours by a URL.
    async install({ folder: source, marketplace, dir, run }) {
      await writeFiles(join(dir, configFolder), { 'settings.json': JSON.stringify(member.settings) })
      const command = [process.execPath, locate(program, options).path, 'extensions', 'install']
      for (const each of marketplace?.plugins.map(({ name }) => `${source}:${name}`) ?? [source])
        await run([...command, each, '--consent'], homeEnv(context, member, dir))
    },
  })
  const skills = findSkills(context, options)
  return skills.length > 0 ? member.withSkills(installed, skills, join(context.dir, 'skills')) : installed
}
