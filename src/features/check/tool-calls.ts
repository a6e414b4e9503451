// The harmless calls that the model makes. None goes to an MCP tool, or to one that uses the network.
import { join } from 'node:path'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import { isToolHook, matchesAll, takes } from './hook-matchers.ts'
import type { Part } from './subjects.ts'

export interface Call {
  name: string
  args: object | string
}

type Tool = LlmRequest['tools'][number]

export const SUBAGENT_TASK = 'Say that you are ready.'

/** The files of the scratch repository. */
export const FILES = { 'README.md': '# Notes\n\nBuy milk.\n', 'package.json': '{ "name": "notes", "private": true }\n' }

/** Each kind of tool, by the name that matchers give it on most hosts. A file has to be read before it is edited. */
const KINDS = {
  Bash: /^(bash|shell|exec_command|run_shell_command)$/i,
  Read: /^read(_file)?$/i,
  Edit: /^(edit|replace|apply_patch)$/i,
  Write: /^(write(_file)?|apply_patch)$/i,
  Glob: /^glob$/i,
  Grep: /^grep(_search)?$/i,
  LS: /^list_directory$/,
  TaskCreate: /^TaskCreate$/,
  TodoWrite: /^(todo_?write|write_todos)$/i,
  Agent: /^(agent|task|invoke_agent)$/i,
}
type Kind = keyof typeof KINDS

/** A call for each tool that a matcher names, and what the other hooks and a plugin's code need to run. */
export function callsForHooks(parts: readonly Part[], { tools }: LlmRequest, cwd: string): Call[] {
  const hooks = parts.filter(isToolHook)
  const has = (name: RegExp): boolean => parts.some((part) => part.kind === 'hooks' && name.test(part.name))
  const wanted = new Set<Kind>(parts.some(({ kind }) => kind === 'code') ? ['Bash', 'Read', 'Write'] : [])
  if (hooks.some(matchesAll)) wanted.add('Bash')
  if (has(/^Subagent/)) wanted.add('Agent')
  const offered = (Object.keys(KINDS) as Kind[]).flatMap((kind) => {
    const tool = tools.find(({ name }) => KINDS[kind].test(name))
    return tool ? { kind, tool } : []
  })
  for (const { kind, tool } of offered)
    if (hooks.some((hook) => !matchesAll(hook) && (takes(hook, kind) || takes(hook, tool.name)))) wanted.add(kind)
  if (wanted.has('Edit')) wanted.add('Read')

  const calls = offered.filter(({ kind }) => wanted.has(kind)).map(({ kind, tool }) => harmlessCall(kind, tool, cwd))
  const shell = offered.find(({ kind }) => kind === 'Bash')?.tool
  if (shell && has(/^Permission/)) {
    const escalation = { sandbox_permissions: 'require_escalated', justification: 'To make a folder' }
    calls.push(fill(shell, { ...command('mkdir drafts'), ...escalation }))
  }
  if (shell && has(/ToolUseFailure/)) calls.push(fill(shell, command('cat missing.txt')))
  return calls
}

/** The call that starts a subagent, or with which the model loads a skill. */
export function callOfPart({ kind, name, plugin }: Part, request: LlmRequest): Call | undefined {
  const tool = request.tools.find((each) => (kind === 'skills' ? /^(activate_)?skill$/i : KINDS.Agent).test(each.name))
  const id = contextOf(request).includes(`${plugin}:${name}`) ? `${plugin}:${name}` : name
  return tool && fill(tool, kind === 'skills' ? { skill: id, name: id, id } : task(id))
}

/** All that a request shows the model. */
export function contextOf({ system, messages, tools }: LlmRequest): string {
  return [system, ...messages.map(({ text }) => text), JSON.stringify(tools)].join('\n')
}

function harmlessCall(kind: Kind, tool: Tool, cwd: string): Call {
  const file = join(cwd, kind === 'Write' ? 'notes.md' : 'README.md')
  if (tool.freeform)
    return { name: tool.name, args: `*** Begin Patch\n*** Add File: ${kind}.md\n+Hello\n*** End Patch\n` }
  if (kind === 'Agent') return fill(tool, task(undefined))
  if (kind === 'Bash') return fill(tool, command('echo hello'))
  return fill(tool, {
    ...(kind !== 'Glob' && kind !== 'Grep' && { file_path: file, filePath: file, path: file }),
    ...(kind === 'LS' && { dir_path: cwd }),
    ...{ content: 'Hello\n', pattern: kind === 'Glob' ? '*.md' : 'milk', subject: 'Shop', description: 'Buy milk' },
    ...{ old_string: 'milk', new_string: 'tea', instruction: 'Prefer tea', todos: [] },
  })
}

function command(text: string): object {
  return { command: text, cmd: text, description: 'A harmless command' }
}

function task(agent: string | undefined): object {
  const names = { subagent_type: agent, agent_name: agent ?? 'generalist' }
  return { ...names, description: 'Get ready', prompt: SUBAGENT_TASK, run_in_background: false }
}

/** Hosts name the same argument differently, so the tool's schema picks among the values. */
function fill({ name, parameters }: Tool, values: object): Call {
  const { properties = {} } = (parameters ?? {}) as { properties?: object }
  return { name, args: Object.fromEntries(Object.entries(values).filter(([key]) => key in properties)) }
}
