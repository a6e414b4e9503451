import type { Loaded } from '../../../core/parts.ts'

export type PartKind = keyof Loaded

/** Each kind of part, with the word for one of them. */
export const PART_WORDS: Record<PartKind, string> = {
  skills: 'skill',
  commands: 'command',
  subagents: 'subagent',
  hooks: 'hook',
  mcpServers: 'MCP server',
}

/** Where a host looks for one kind of part. */
export interface Place {
  /** The file or folder that it reads unless the manifest names another. */
  usual?: string
  /** The manifest's field, such as `pi.skills`, that names paths or holds the parts themselves. */
  field?: string
  /** It reads the usual place as well as those in the manifest. */
  readsBoth?: boolean
  /** How many levels of folders it looks into. Default 1: the files in the folder, or the skills in it. */
  depth?: number
  /** The names of the files that are commands or subagents. Default: Markdown files. */
  files?: RegExp
  /** Its commands are skills too. So a folder with a SKILL.md is one command, and a command hides a skill of its name. */
  areSkills?: boolean
  /** The fields of the front matter without which it drops a file. */
  needs?: readonly string[]
  /** The names that it takes. */
  names?: RegExp
  /** It cannot read a file that starts with a byte order mark. */
  refusesMark?: boolean
}

/** How one host reads a plugin's folder. */
export interface Layout extends Partial<Record<PartKind, Place>> {
  /** The manifests that it takes, with its own first. It reads the first one that is there. */
  manifests: readonly string[]
  /** It also loads a folder that has no manifest. */
  needsNoManifest?: boolean
  /** What else makes such a folder a plugin. */
  otherFiles?: readonly string[]
  /** The files in which a marketplace lists its plugins. */
  marketplaces?: readonly string[]
  /** With this field in the manifest, it reads only the paths that are named there. */
  exclusiveField?: string
  /** The events of its hooks, as far as they are known. They tell which host a hook in a shared file is for. */
  hookEvents?: readonly string[]
  /** Other fields of the manifest that name files. */
  fileFields?: readonly string[]
}
