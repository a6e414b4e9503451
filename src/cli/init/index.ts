import { existsSync } from 'node:fs'
import { join, relative } from 'node:path'
import { cancel, isCancel, select } from '@clack/prompts'
import { messageOf } from '../../base/values.ts'
import { ancestors } from '../../hosts/install/program.ts'
import type { KnownHost } from '../../hosts/known-host.ts'
import { findHosts, HOST_NAMES } from '../../hosts/list.ts'
import { installHosts } from '../install.ts'
import {
  type CodeUnderTest,
  describeUntestedPlugin,
  findCodeUnderTest,
  hostsOf,
  type InitFlags,
} from './code-under-test.ts'
import { createFile, writeSetup } from './files.ts'
import { draftTest } from './first-test.ts'
import { type Project, readProject } from './project.ts'
import { offerSkill } from './skill.ts'
import { testFile } from './templates.ts'

/** Sets up the project in the working directory. It writes nothing until the first test is known to pass. */
export async function init(flags: InitFlags): Promise<void> {
  const project = await readProject(process.cwd())
  const host = await chooseHost(project, flags.host)
  const { name } = host.program
  const file = join(project.dir, project.testDir, `${name}.test.ts`)
  const isNew = !existsSync(file)
  const tested = isNew ? findCodeUnderTest(project, host, flags) : undefined
  await installHosts([name])
  console.log(createFile(project, file, isNew ? await tryTest(project, host, tested) : ''))
  if (!isNew && (flags.plugin || flags.server)) console.log('         Delete it first to get a test of that path.')
  const command = writeSetup(project, name, console.log)
  await offerSkill(project, flags.skill, console.log)

  const has = (name: string): boolean =>
    ancestors(project.dir).some((dir) => existsSync(join(dir, 'node_modules', name)))
  const add = `${project.manager.name} add -D`
  if (!has('agent-troupe')) console.log(`\nThe tests import agent-troupe. Install it here with: ${add} <its tarball>`)
  const untested = isNew && flags.plugin === undefined && describeUntestedPlugin(project, tested)
  if (untested) console.log(`\n${untested}`)
  console.log(`\nRun the tests with: ${has('vitest') ? '' : `${add} vitest && `}${command}`)
}

async function chooseHost(project: Project, given?: string): Promise<KnownHost> {
  const detected = hostsOf(project)
  const named = given === undefined ? detected : findHosts([given])
  // A name without a version stands for the version that the project uses, or else for the latest.
  if (given !== undefined) return (named.findLast((host) => detected.includes(host)) ?? named.at(-1)) as KnownHost
  if (process.stdin.isTTY && process.stdout.isTTY) return askHost(detected.map(({ program }) => program.name))
  if (detected.length === 1) return detected[0] as KnownHost
  const names = detected.map(({ program }) => program.name)
  const found = names.length > 0 ? `This is a plugin of ${names.join(' and ')}. ` : ''
  throw new Error(`${found}Name the host to test on: troupe init --host <${(found ? names : HOST_NAMES).join('|')}>`)
}

async function askHost(detected: readonly string[]): Promise<KnownHost> {
  const answer = await select<string>({
    message: 'Which host do you want to test on?',
    options: HOST_NAMES.map((value) => ({
      value,
      hint: detected.includes(value) ? 'this is a plugin of it' : undefined,
    })),
    initialValue: detected[0],
  })
  if (!isCancel(answer)) return findHosts([answer as string])[0] as KnownHost
  cancel('Nothing was written.')
  process.exit(130)
}

async function tryTest(project: Project, host: KnownHost, tested?: CodeUnderTest): Promise<string> {
  const { name } = host.program
  console.log(
    tested
      ? `Trying the ${tested.kind} in ${relative(project.dir, tested.path) || 'this folder'} on ${name}`
      : `Trying ${name} alone. To test a plugin or an MCP server, use --plugin <path> or --server <path>.`,
  )
  try {
    return testFile(await draftTest(project, host, tested))
  } catch (cause) {
    const other = tested ? ', name another path with --plugin or --server, or start without it with --no-plugin' : ''
    throw new Error(`${messageOf(cause)}\n\nNo file was written. Mend this and run troupe init again${other}.`, {
      cause,
    })
  }
}
