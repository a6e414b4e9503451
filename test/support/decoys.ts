import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** Fills a folder with all that a host might pick up from a home or a repository. Each text has `decoy-<label>` in it. */
export function plantDecoys(dir, label) {
  const skill = (name) => `---\nname: decoy-${label}-${name}\ndescription: A skill.\n---\nText.\n`
  const files = {
    '.git/HEAD': 'ref: refs/heads/main\n',
    '.git/objects/.keep': '',
    '.git/refs/.keep': '',
    'AGENTS.md': `decoy-${label}-agents`,
    'CLAUDE.md': `decoy-${label}-claude`,
    '.env': `FROM_DOTENV=decoy-${label}-dotenv\n`,
    '.agents/skills/one/SKILL.md': skill('skill'),
    '.dsh/skills/two/SKILL.md': skill('dsh-skill'),
    '.claude/skills/three/SKILL.md': skill('claude-skill'),
    '.codex/skills/four/SKILL.md': skill('codex-skill'),
    '.mcp.json': JSON.stringify({ mcpServers: { [`decoy-${label}-mcp`]: { command: 'node', args: ['-v'] } } }),
    '.dsh/AGENTS.md': `decoy-${label}-dsh-agents`,
    '.dsh/.env': `FROM_DSH_DOTENV=decoy-${label}-dsh-dotenv\n`,
  }
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true })
    writeFileSync(join(dir, path), content)
  }
}

/** The variables of a user with keys, a proxy and settings for several hosts. Each value has `decoy-` in it. */
export function decoyEnv(home) {
  const names = 'DEEPSEEK_API_KEY OPENAI_API_KEY ANTHROPIC_API_KEY DSH_PERMISSION_MODE NO_PROXY no_proxy'.split(' ')
  const urls = 'DEEPSEEK_BASE_URL HTTP_PROXY HTTPS_PROXY ALL_PROXY http_proxy https_proxy all_proxy'.split(' ')
  const folders = 'XDG_CONFIG_HOME XDG_CACHE_HOME XDG_STATE_HOME OPENCODE_CONFIG_DIR PI_CODING_AGENT_DIR'.split(' ')
  return {
    ...Object.fromEntries(names.map((name) => [name, `decoy-${name}`])),
    ...Object.fromEntries(urls.map((name) => [name, `http://decoy-${name}@127.0.0.2:9`])),
    ...Object.fromEntries(folders.map((name) => [name, join(home, name)])),
    HOME: home,
    DSH_HOME: join(home, '.dsh'),
    NODE_OPTIONS: '--title=decoy-node-options',
  }
}

/** Every folder, and every file with its bytes. */
export function contentsOf(dir) {
  return Object.fromEntries(
    readdirSync(dir, { recursive: true, withFileTypes: true }).map((entry) => {
      const path = join(entry.parentPath, entry.name)
      return [path, entry.isFile() ? readFileSync(path, 'hex') : 'no file']
    }),
  )
}
