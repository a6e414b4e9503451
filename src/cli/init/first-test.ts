import { statSync } from 'node:fs'
import { basename, join, relative, sep } from 'node:path'
import { text } from '../../../mock-llm/index.ts'
import type { Host, McpHost } from '../../core/host.ts'
import type { Loaded } from '../../core/parts.ts'
import { allowTools } from '../../features/check/exercise.ts'
import { serverName } from '../../features/check/find-server.ts'
import { checkSubjects } from '../../features/check/index.ts'
import { hostOptions, readSubject, type Subject, slowerMode } from '../../features/check/subjects.ts'
import { createTroupe } from '../../features/open-troupe.ts'
import type { KnownHost } from '../../hosts/known-host.ts'
import { formatFaults } from '../check-report.ts'
import type { CodeUnderTest } from './code-under-test.ts'
import type { Project } from './project.ts'
import { type FirstTest, literal } from './templates.ts'

const OPTIONS = { plugin: 'plugins', server: 'mcpServers', skills: 'skills' } as const

/** Checks the code under test, and runs its first test before that is written. */
export async function draftTest(project: Project, known: KnownHost, tested?: CodeUnderTest): Promise<FirstTest> {
  const { name } = known.program
  const [, entry = '', version] = /^(.+?)(?:-v(\d+))?$/.exec(name) ?? []
  const factory = entry.replaceAll(/-(\w)/g, (_, letter) => letter.toUpperCase())
  const draft = { entry, factory, options: version ? [`version: ${version}`] : [] }
  if (!tested) {
    await tryTurn(await known.create())
    return { ...draft, title: `${name} answers a prompt`, tools: [] }
  }

  const subject = toSubject(project, known, tested)
  const added = await check(project, subject)
  const mode = slowerMode(known, readSubject(subject, subject.path).parts)
  const host = await known.create(undefined, { ...mode, ...hostOptions(subject, subject.path) })
  const { offered, ...tried } = await tryTurn(host)
  const tools = added.filter((tool) => offered.includes(tool))
  const path = relative(join(project.dir, project.testDir), tested.path)
    .replaceAll(sep, '/')
    .replace(/^(?!\.\.)/, './')
  const options = [...draft.options, ...Object.entries(mode ?? {}).map(([key, value]) => `${key}: ${toSource(value)}`)]
  if (tested.kind !== 'server') {
    const title = `${name} loads the ${tested.kind} and ${tools.length > 0 ? 'offers its tools' : 'answers a prompt'}`
    options.push(`${subject.option}: [${literal(path)}]`)
    return { ...draft, ...tried, options, title, tools: tools.map(literal) }
  }

  const server = literal(subject.name)
  const prefix = (host as McpHost).mcpTool(subject.name, 'x').slice(0, -1)
  const served = tools.flatMap((tool) =>
    tool.startsWith(prefix) ? `host.mcpTool(${server}, ${literal(tool.slice(prefix.length))})` : [],
  )
  const url = path.split('/').map(encodeURIComponent).join('/')
  options.push(`mcpServers: { ${server}: { command: 'node', args: [new URL(${literal(url)}, import.meta.url)] } }`)
  const title = `${name} connects to the server and ${served.length > 0 ? 'offers its tools' : 'answers a prompt'}`
  return { ...draft, options, title, tools: served }
}

function toSource(value: string | string[]): string {
  return Array.isArray(value) ? `[${value.map(literal).join(', ')}]` : literal(value)
}

function toSubject({ dir, manifest }: Project, host: KnownHost, { kind, path }: CodeUnderTest): Subject {
  const name = kind === 'server' ? serverName(String(manifest.name ?? dir)) : basename(path)
  const folder = statSync(path).isDirectory() ? path : dir
  return { host, name, option: OPTIONS[kind], path: folder, entry: relative(folder, path) }
}

/** Resolves with the tools that the subject adds. It is checked where it is, since that is what the test will load. */
async function check({ dir }: Project, subject: Subject): Promise<string[]> {
  const results = await checkSubjects(dir, [subject], { inPlace: true })
  const problems = [...results.flatMap(({ error }) => error ?? []), ...formatFaults({ results, faults: [] })]
  if (problems.length > 0) throw new Error(problems.join('\n\n'))
  return results.flatMap(({ tools }) => tools)
}

async function tryTurn(host: Host): Promise<{ offered: string[]; loaded: Loaded; neverAsks: boolean }> {
  await using troupe = await createTroupe()
  const { agent } = await troupe.spawn({ agent: { host, script: [text('Hello')], ...allowTools(host) } })
  await agent.prompt('Say hello')
  const offered = agent.llm.requests.flatMap(({ tools }) => tools.map(({ name }) => name))
  return { offered, loaded: await agent.loaded(), neverAsks: !allowTools(host).permissions }
}
