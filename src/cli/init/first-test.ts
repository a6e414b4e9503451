import { basename, join, relative, sep } from 'node:path'
import { text } from '../../../mock-llm/index.ts'
import type { McpHost } from '../../core/host.ts'
import { createTroupe } from '../../features/open-troupe.ts'
import type { KnownHost } from '../../hosts/known-host.ts'
import type { CodeUnderTest } from './code-under-test.ts'
import type { Project } from './project.ts'
import { type FirstTest, literal, TEST_DIR } from './templates.ts'

/** Runs the first test before it is written, to see that it passes and to learn which tools the code under test has. */
export async function draftTest(project: Project, { program }: KnownHost, tested?: CodeUnderTest): Promise<FirstTest> {
  const [, entry = '', version] = /^(.+?)(?:-v(\d+))?$/.exec(program.name) ?? []
  const factory = entry.replaceAll(/-(\w)/g, (_, letter) => letter.toUpperCase())
  const module = await import(`agent-troupe/${entry}`)
  const create = (options?: object): McpHost =>
    module[factory]({ ...(version && { version: Number(version) }), ...options })
  const draft = { entry, factory, options: version ? [`version: ${version}`] : [] }
  if (!tested) {
    await offeredTools(create())
    return { ...draft, title: `${program.name} answers a prompt`, tools: [] }
  }

  const path = relative(join(project.dir, TEST_DIR), tested.path)
    .replaceAll(sep, '/')
    .replace(/^(?!\.\.)/, './')
  if (tested.kind === 'plugin') {
    const [all, builtIn] = await Promise.all([offeredTools(create({ plugins: [tested.path] })), offeredTools(create())])
    const tools = all.filter((name) => !builtIn.includes(name)).map(literal)
    const title = `${program.name} loads the plugin and ${tools.length > 0 ? 'offers its tools' : 'answers a prompt'}`
    return { ...draft, options: [...draft.options, `plugins: [${literal(path)}]`], title, tools }
  }

  const name = serverName(project)
  const host = create({ mcpServers: { [name]: { command: 'node', args: [tested.path] } } })
  const prefix = host.mcpTool(name, 'x').slice(0, -1)
  const tools = (await offeredTools(host))
    .filter((tool) => tool.startsWith(prefix))
    .map((tool) => `host.mcpTool(${literal(name)}, ${literal(tool.slice(prefix.length))})`)
  const url = path.split('/').map(encodeURIComponent).join('/')
  const option = `mcpServers: { ${literal(name)}: { command: 'node', args: [new URL(${literal(url)}, import.meta.url)] } }`
  const title = `${program.name} connects to the server and ${tools.length > 0 ? 'offers its tools' : 'answers a prompt'}`
  return { ...draft, options: [...draft.options, option], title, tools }
}

async function offeredTools(host: McpHost): Promise<string[]> {
  await using troupe = await createTroupe()
  const { agent } = await troupe.spawn({ agent: { host, script: [text('Hello')], permissions: 'allow' } })
  await agent.prompt('Say hello')
  return [...new Set(agent.llm.requests.flatMap(({ tools }) => tools.map(({ name }) => name)))]
}

// It is short, because it becomes part of each tool's name, which has at most 64 characters.
function serverName({ dir, manifest }: Project): string {
  const words = basename(String(manifest.name ?? dir)).match(/[a-z\d]+/gi) ?? []
  return words.find((word) => !/^(mcp|server)$/i.test(word))?.slice(0, 16) ?? 'server'
}
