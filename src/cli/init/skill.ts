import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { confirm } from '@clack/prompts'
import { createFile } from './files.ts'
import type { Project } from './project.ts'

/** This file runs from dist/src/cli/init. */
const PACKAGE = join(import.meta.dirname, '../../../..')
const SKILL = 'skills/agent-troupe/SKILL.md'
/** Coding agents read a project's skills from one or the other. */
const FOLDERS = ['.agents', '.claude']

/** Offers our Agent Skill to a project that lacks it. `isWanted` is the flag's answer, if there is one. */
export async function offerSkill(
  project: Project,
  isWanted: boolean | undefined,
  say: (line: string) => void,
): Promise<void> {
  const files = FOLDERS.map((folder) => join(project.dir, folder, SKILL))
  if (isWanted === undefined && files.some((file) => existsSync(file))) return
  if (isWanted === undefined && !(process.stdin.isTTY && process.stdout.isTTY))
    return say('To teach your coding agent to write such tests, run this again with --skill.')
  const answer =
    isWanted ?? (await confirm({ message: 'Add a skill that teaches your coding agent to write such tests?' }))
  if (answer !== true) return
  const text = readFileSync(join(PACKAGE, SKILL), 'utf8')
  for (const file of files) say(createFile(project, file, text))
}
