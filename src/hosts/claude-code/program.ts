import type { Program } from '../install/program.ts'

const { platform, arch } = process

// The main package holds only a stub, which its install script would replace with this binary.
export const claudeCodeProgram: Program = {
  name: 'claude-code',
  package: `@anthropic-ai/claude-code-${platform}-${arch}`,
  entry: platform === 'win32' ? 'claude.exe' : 'claude',
  variable: 'CLAUDE_CODE_BIN',
}
