import { expect, test } from 'vitest'
import { HOOKS as CLAUDE } from '../../claude-code/hooks.ts'
import { RULES as codex } from '../../codex/hook-rules.ts'
import { HOOK_RULES as gemini } from '../../gemini/hook-rules.ts'
import { HOOK_RULES as qwen } from '../../qwen/hook-rules.ts'
import { findDeclaration } from './declarations.ts'
import { judge } from './judge.ts'

const claude = CLAUDE.rules
const says = (output) => ({ stdout: `${JSON.stringify(output)}\n` })
const specific = (hookEventName, fields) => says({ hookSpecificOutput: { hookEventName, ...fields } })
const DENY = { permissionDecision: 'deny', permissionDecisionReason: 'no' }
const CONTEXT = { additionalContext: 'x' }

test.for([
  [claude, 'PreToolUse', { code: 2 }, 'blocked'],
  [claude, 'SessionStart', { code: 2 }, /SessionStart cannot be blocked/],
  [claude, 'SessionStart', { code: 2, hook: { asyncRewake: true } }, 'blocked'],
  [claude, 'PreToolUse', { code: 2, hook: { async: true } }, /async hook cannot block/],
  [claude, 'PreToolUse', { code: 2, stderr: "python3: can't open file '/a.py'" }, /could not be started/],
  [claude, 'PreToolUse', { code: 2, stderr: '/bin/sh: 1: Syntax error: "then" unexpected' }, /could not be started/],
  [claude, 'PostToolUse', { code: 2, stderr: 'a.sh: line 3: syntax error' }, 'blocked'],
  [claude, 'PreToolUse', specific('PreToolUse', DENY), 'blocked'],
  [claude, 'PreToolUse', says(DENY), /has to be `hookSpecificOutput.permissionDecision`/],
  [claude, 'PreToolUse', specific('PostToolUse', DENY), /hookEventName/],
  [claude, 'PreToolUse', says({ decision: 'deny' }), /"approve" or "block"/],
  [claude, 'PreToolUse', { stdout: 'Checking\n{"decision":"block"}' }, /not one valid JSON object/],
  [claude, 'PreToolUse', { stdout: 'Checked' }, 'ok'],
  [claude, 'SessionStart', { stdout: '{broken' }, 'ok'],
  [claude, 'SessionStart', says({ additional_context: 'x' }), /`additional_context` has to be/],
  [
    claude,
    'SessionStart',
    says({ ...CONTEXT, hookSpecificOutput: { hookEventName: 'SessionStart', ...CONTEXT } }),
    'ok',
  ],
  [claude, 'SessionStart', says({ decision: 'block' }), /cannot be blocked/],
  [claude, 'Stop', says({ continue: false }), 'blocked'],
  [claude, 'Stop', { code: null, ms: 900, hook: { timeout: 1 } }, /timed out after 1 s/],
  [claude, 'Stop', { code: null, ms: 5000 }, 'failed'],
  [claude, 'SessionEnd', { code: null, ms: 1500 }, /timed out after 1.5 s/],
  [codex, 'PreToolUse', { code: 2 }, /without a reason/],
  [codex, 'PreToolUse', specific('PreToolUse', { permissionDecision: 'ask' }), /"allow" or "deny"/],
  [codex, 'PreToolUse', specific('PreToolUse', DENY), 'blocked'],
  [codex, 'UserPromptSubmit', specific('Stop', CONTEXT), 'ok'],
  [codex, 'UserPromptSubmit', specific(undefined, CONTEXT), /needs a `hookEventName`/],
  [codex, 'Stop', { stdout: 'Stopped' }, /has to be JSON/],
  [codex, 'Stop', says({ done: true }), /Stop has no `done`/],
  [gemini, 'BeforeTool', specific('BeforeTool', DENY), /reads `decision`/],
  [gemini, 'BeforeTool', says({ decision: 'deny' }), 'blocked'],
  [gemini, 'BeforeAgent', { code: null, signal: 'SIGSEGV' }, /ended by SIGSEGV/],
  [qwen, 'UserPromptSubmit', { stdout: '{broken' }, /not one valid JSON object/],
  [qwen, 'Stop', { code: null, ms: 2000, hook: { timeout: 2000 } }, /timed out after 2 s/],
])('$0.title, $1: $2', ([rules, name, { hook, ...run }, expected]) => {
  const verdict = judge(rules, name, { code: 0, stdout: '', stderr: '', ms: 1, ...run }, hook)

  expect(verdict).toEqual(
    typeof expected === 'string'
      ? { outcome: expected }
      : { outcome: 'failed', problem: expect.stringMatching(expected) },
  )
})

test('of two plugins that declare one command, it finds the one whose folder the host has put in', () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'node $ROOT/hook.js' }] }] }
  const sources = ['pen', 'pencil'].map((plugin) => ({ file: 'hooks.json', hooks, plugin, root: `/${plugin}` }))

  expect(findDeclaration(sources, 'Stop', 'node /pencil/hook.js')?.plugin).toBe('pencil')
  expect(findDeclaration(sources, 'Stop', 'node /pencil/other.js')).toBeUndefined()
})
