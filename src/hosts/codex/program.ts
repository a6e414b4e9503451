import type { Program } from '../install/program.ts'

const { platform, arch } = process
const CPU = arch === 'arm64' ? 'aarch64' : 'x86_64'
const SYSTEM = { darwin: 'apple-darwin', win32: 'pc-windows-msvc' }[platform as string] ?? 'unknown-linux-musl'

// The binary itself. With the main package's launcher in between, a signal would reach the wrong process.
export const codexProgram: Program = {
  name: 'codex',
  package: `@openai/codex-${platform}-${arch}`,
  entry: `vendor/${CPU}-${SYSTEM}/bin/codex${platform === 'win32' ? '.exe' : ''}`,
  variable: 'CODEX_BIN',
}
