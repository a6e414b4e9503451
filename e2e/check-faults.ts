// Faults to plant in a copy of fixtures/pack. Each has the files that it adds, the hooks, and what `check` has to say.
const NOTES = 'plugins/notes'
const HOOKS = `${NOTES}/hooks/hooks.json`
const ROOT = '$' + '{CLAUDE_PLUGIN_ROOT}'
const CLAUDE = ['claude-code']
const THREE = ['claude-code', 'codex', 'qwen']

const document = (fields, body = 'Do it.') => `---\n${fields}\n---\n${body}\n`
const print = (output) => `echo '${JSON.stringify(output)}'`

/** One file that is at fault. */
const file = (hosts, path, content, says, others = {}) => ({
  hosts,
  file: path,
  says,
  files: { [path]: content, ...others },
})
const skill = (hosts, name, content, says, top = `${NOTES}/`) =>
  file(hosts, `${top}skills/${name}/SKILL.md`, content, says)

/** One more hook in the plugin's hooks.json. */
function hook(hosts, event, command, says, { matcher, files, path = HOOKS, ...fields } = {}) {
  const group = { matcher, hooks: [{ type: 'command', command, ...fields }] }
  return { hosts, file: path, says, files, merge: { [path]: { hooks: { [event]: [group] } } } }
}
const geminiHook = (event, command, says, options) =>
  hook(['gemini'], event, command, says, { path: 'hooks/hooks.json', ...options })

function server(hosts, name, source, says) {
  const path = `${NOTES}/.mcp.json`
  const entry = { command: 'node', args: [`${ROOT}/${name}.mjs`] }
  return {
    hosts,
    file: path,
    says,
    files: source && { [`${NOTES}/${name}.mjs`]: source },
    merge: { [path]: { mcpServers: { [name]: entry } } },
  }
}

export const FAULTS = {
  'a marketplace names a folder that has moved': {
    hosts: CLAUDE,
    file: '.claude-plugin/marketplace.json',
    says: /\.\/plugins\/old.*no folder/,
    merge: { '.claude-plugin/marketplace.json': { plugins: [{ name: 'old', source: './plugins/old' }] } },
  },
  'the context file is missing': {
    hosts: ['gemini'],
    file: 'gemini-extension.json',
    says: /RULES\.md/,
    merge: { 'gemini-extension.json': { contextFileName: 'RULES.md' } },
  },
  'a package names a folder of prompts that is missing': {
    hosts: ['pi'],
    file: 'package.json',
    says: /templates/,
    merge: { 'package.json': { pi: { prompts: ['./templates'] } } },
  },
  'commands lie beside the manifest': file(
    CLAUDE,
    `${NOTES}/.claude-plugin/commands/lost.md`,
    'Do it.',
    /Move it to commands/,
  ),

  'front matter is not YAML': skill(THREE, 'broken', document('name: broken\ndescription: "unclosed\n  - [x'), /YAML/),
  'front matter is not closed': skill(
    THREE,
    'open',
    '---\nname: open\ndescription: Open\n\nDo it.\n',
    /closing|front ?matter/,
  ),
  'a skill has no description': skill(
    ['gemini', 'pi', 'dsh', 'opencode-v1'],
    'bare',
    document('name: bare'),
    /description|bare/,
    '',
  ),
  'a bare skill is not YAML': skill(
    ['gemini', 'pi', 'dsh', 'opencode-v1', 'opencode-v2'],
    'torn',
    document('name: [torn\ndescription: "x\n  - y: {'),
    /YAML/,
    '',
  ),
  'the file of a skill is in lower case': file(
    ['claude-code', 'codex'],
    `${NOTES}/skills/quiet/skill.md`,
    document('name: quiet\ndescription: Quiet'),
    /SKILL\.md/,
  ),
  'two skills have one name': skill(
    ['gemini'],
    'second',
    document('name: review\ndescription: Reviews again'),
    /same name/,
    '',
  ),
  "git ignores a skill's script": {
    ...skill(
      THREE,
      'chart',
      document('name: chart\ndescription: Draws', 'Run `node dist/chart.js`.'),
      /chart\.js, because git ignores it/,
    ),
    more: { [`${NOTES}/skills/chart/dist/chart.js`]: '' },
  },

  "a read-only subagent's front matter is broken": file(
    ['claude-code', 'qwen'],
    `${NOTES}/agents/auditor.md`,
    document('name: auditor\ndescription: "Audits\ntools: [Read'),
    /YAML/,
  ),
  'a subagent has allowed-tools in place of tools': file(
    CLAUDE,
    `${NOTES}/agents/scout.md`,
    document('name: scout\ndescription: Looks\nallowed-tools: Read'),
    /gets every tool/,
  ),
  "a subagent has another host's fields": file(
    ['gemini'],
    'agents/painter.md',
    document('name: painter\ndescription: Paints\ncolor: red\ntools: Read, Grep'),
    /painter/,
  ),

  'a command is not TOML': file(['gemini'], 'commands/torn.toml', 'prompt = "unclosed\n', /TOML/),
  'a command has no prompt': file(['gemini'], 'commands/empty.toml', 'description = "Empty"\n', /prompt/),
  "a command's shell line is not among its allowed tools": file(
    CLAUDE,
    `${NOTES}/commands/stamp.md`,
    document('description: Stamps', 'Now: !`touch stamp`'),
    /touch stamp/,
  ),
  "a command's script is missing": file(
    CLAUDE,
    `${NOTES}/commands/report.md`,
    document('description: Reports\nallowed-tools: Bash', `!\`${ROOT}/scripts/report.sh\``),
    /report\.sh/,
  ),

  'the name of an event is misspelt': hook(THREE, 'PreTooluse', 'true', /PreTooluse/),
  "a hook's script is missing": hook(THREE, 'PreToolUse', `node "${ROOT}/hooks/guard.js"`, /guard\.js/, {
    matcher: 'Bash',
  }),
  "git ignores a hook's script": hook(
    THREE,
    'UserPromptSubmit',
    `node "${ROOT}/dist/route.js"`,
    /route\.js, because git ignores it/,
    { files: { [`${NOTES}/dist/route.js`]: '' } },
  ),
  "a hook's script is not executable": hook(
    THREE,
    'PostToolUse',
    `"${ROOT}/hooks/format.sh"`,
    /format\.sh.*Permission denied/s,
    { files: { [`${NOTES}/hooks/format.sh`]: '#!/bin/sh\n' } },
  ),
  "a hook's script has Windows line ends": hook(THREE, 'Stop', `bash "${ROOT}/hooks/crlf.sh"`, /crlf\.sh/, {
    files: { [`${NOTES}/hooks/crlf.sh`]: 'set -e\r\ncd .\r\n' },
  }),
  "a hook's path starts at the working directory": hook(THREE, 'SessionStart', './hooks/start.sh', /start\.sh/),
  'a hook imports from outside its plugin': hook(
    CLAUDE,
    'PostToolUse',
    `node "${ROOT}/hooks/shared.mjs"`,
    /hooks\/hook\.mjs/,
    { matcher: 'Edit|Write', files: { [`${NOTES}/hooks/shared.mjs`]: "import '../../../hooks/hook.mjs'" } },
  ),
  'a hook imports a package that users do not get': hook(
    ['claude-code', 'codex'],
    'PreCompact',
    `node "${ROOT}/hooks/save.mjs"`,
    /left-pad/,
    { files: { [`${NOTES}/hooks/save.mjs`]: "import 'left-pad'" } },
  ),
  'a hook fails after compaction': hook(THREE, 'SessionStart', 'echo no snapshot >&2; exit 1', /no snapshot/, {
    matcher: 'compact',
  }),
  'a hook fails on resume': hook(THREE, 'SessionStart', 'echo no state >&2; exit 1', /no state/, { matcher: 'resume' }),
  'a hook fails at the end': hook(THREE, 'SessionEnd', 'echo not saved >&2; exit 1', /not saved/),
  'a hook outlasts its timeout': hook(CLAUDE, 'PreToolUse', 'sleep 20', /timed out/, { matcher: 'Read', timeout: 1 }),
  'context is outside hookSpecificOutput': hook(
    THREE,
    'SessionStart',
    print({ additionalContext: 'lost' }),
    /hookSpecificOutput\.additionalContext/,
  ),
  'output lacks its hookEventName': hook(
    ['claude-code', 'codex'],
    'UserPromptSubmit',
    print({ hookSpecificOutput: { additionalContext: 'nameless' } }),
    /hookEventName/,
  ),
  'output has a key that Codex refuses': hook(
    ['codex'],
    'PreToolUse',
    print({ suppressOutput: true }),
    /suppressOutput/,
  ),
  'a Stop hook prints text': hook(['codex'], 'Stop', 'echo All done', /has to be JSON/),
  'a Stop hook blocks for ever': hook(
    ['claude-code', 'codex'],
    'Stop',
    print({ decision: 'block', reason: 'Go on' }),
    /never lets a turn end/,
  ),
  'a matcher is in lower case': hook(CLAUDE, 'PreToolUse', 'true lower', /'bash'.*matches no tool/, {
    matcher: 'bash',
  }),
  'a matcher is a permission rule': hook(CLAUDE, 'PreToolUse', 'true rule', /git commit.*matches no tool/, {
    matcher: 'Bash(git commit:*)',
  }),
  'the script of a hook that seldom fires is missing': hook(
    CLAUDE,
    'Notification',
    `node "${ROOT}/hooks/notify.js"`,
    /notify\.js/,
  ),
  "a hook uses another host's variable": geminiHook('AfterTool', `node "${ROOT}/hooks/after.mjs"`, /after\.mjs/, {
    matcher: 'read_file',
  }),
  'a timeout is in seconds where it counts milliseconds': geminiHook('AfterAgent', 'sleep 5', /timed out/, {
    timeout: 600,
  }),
  'a hook logs before its JSON': geminiHook(
    'BeforeAgent',
    `echo Starting; ${print({ hookSpecificOutput: { additionalContext: 'x' } })}`,
    /not one valid JSON/,
  ),

  "an MCP server's script is missing": server(CLAUDE, 'gone', undefined, /gone\.mjs/),
  'an MCP server crashes at its start': server(CLAUDE, 'crash', 'throw new Error("No database")', /No database/),

  'an extension throws in a handler': file(
    ['pi'],
    'extension.mjs',
    "export default (pi) => pi.on('tool_result', () => { throw new Error('No cache') })",
    /No cache/,
  ),
}

/** Parts that cannot run here, and are no fault. Each has the reason that `check` has to give. */
export const NO_FAULTS = {
  'a hook needs a program': hook(THREE, 'PostToolUse', 'no-such-formatter --fix', /needs no-such-formatter/),
  'a hook waits for an MCP tool': hook(CLAUDE, 'PreToolUse', 'true mcp', /No harmless tool/, { matcher: 'mcp__.*' }),
  'a command needs an argument': file(
    CLAUDE,
    `${NOTES}/commands/show.md`,
    document('description: Shows\nallowed-tools: Bash', '!`git show-ref --verify $ARGUMENTS`'),
    /needs an argument/,
  ),
  'a command needs a remote': file(
    CLAUDE,
    `${NOTES}/commands/sync.md`,
    document('description: Syncs\nallowed-tools: Bash', '!`git remote get-url origin`'),
    /remote/,
  ),
  'a server needs a key': server(
    CLAUDE,
    'paid',
    'console.error("NOTES_API_KEY is required"); process.exit(1)',
    /NOTES_API_KEY/,
  ),
  'git ignores a private skill': file(
    THREE,
    `${NOTES}/skills/private/SKILL.md`,
    document('name: private\ndescription: Mine'),
    /git ignores it/,
  ),
}
