import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { arrayOf, type Rule } from '../../../base/options.ts'
import { isUrl, pathText } from '../../../base/url.ts'
import type { AgentContext } from '../../../core/host.ts'
import { type Declared, readSkills } from './declared.ts'
import { isFolder, SKILL_FILE } from './files.ts'

export interface SkillOptions {
  /** Skills that belong to no plugin: folders of skills, or the folders of single ones. */
  skills?: readonly (string | URL)[]
}

export const FOLDERS: Rule = arrayOf('folder paths', (item) => isUrl(item) || (typeof item === 'string' && item !== ''))

/** Reads the folders of the option `skills`. */
export function findSkills(context: AgentContext, { skills = [] }: SkillOptions): Declared[] {
  const paths = skills.map((entry) => context.resolve(pathText(entry), 'folder of skills'))
  return [...new Set(paths)].map((path) => {
    const declared = readSkills(basename(path) === SKILL_FILE && !isFolder(path) ? dirname(path) : path)
    if (declared.parts.length > 0) return declared
    throw new Error(`${path} holds no skill. Name a folder with a ${SKILL_FILE}, or a folder of such folders.`)
  })
}

/** The folder of each skill. */
export function skillFolders(found: readonly Declared[]): string[] {
  return [...new Set(found.flatMap(({ parts }) => parts.map(({ file }) => dirname(file))))]
}

/** Links each skill into a folder in which the host looks for its user's. */
export function linkSkills(found: readonly Declared[], dir: string): void {
  const linked = new Map<string, string>()
  for (const folder of skillFolders(found)) {
    const link = join(dir, basename(folder))
    if (linked.has(link))
      throw new Error(`The skills ${linked.get(link)} and ${folder} have folders of the same name. Leave one out.`)
    linked.set(link, folder)
    // Another launch may be reading it.
    if (existsSync(link) && realpathSync(link) === realpathSync(folder)) continue
    mkdirSync(dir, { recursive: true })
    rmSync(link, { recursive: true, force: true })
    symlinkSync(folder, link, 'junction')
  }
}
