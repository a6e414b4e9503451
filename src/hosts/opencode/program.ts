import { type Choice, type Installation, locate, type Program } from '../install/program.ts'

export type Version = 1 | 2

const isWindows = process.platform === 'win32'
const platform = `${isWindows ? 'windows' : process.platform}-${process.arch}`
const shared = { entry: isWindows ? 'bin/opencode.exe' : 'bin/opencode', variable: 'OPENCODE_E2E_BIN' }

// The executable is in a platform package. The main package only has it once its install script has run.
export const opencodeV1Program: Program = { name: 'opencode-v1', package: `opencode-${platform}`, ...shared }
export const opencodeV2Program: Program = { name: 'opencode-v2', package: `@opencode/cli-${platform}`, ...shared }

/** One variable serves both versions, so it may well name the other one. */
export function locateOpencode(version: Version, choice?: Choice): Installation {
  const found = locate(version === 1 ? opencodeV1Program : opencodeV2Program, choice)
  const other =
    version === 1
      ? /[\\/]@opencode[\\/]cli[^\\/]*[\\/]bin[\\/]/
      : /[\\/]opencode-(ai|linux|darwin|windows)[^\\/]*[\\/]bin[\\/]/
  if (!other.test(found.path)) return found
  throw new Error(
    `The test asks for opencode v${version}, but ${found.source} points at v${3 - version}: ${found.path}\n` +
      `Use opencode({ version: ${3 - version} }), or leave it out and run: npx troupe install opencode-v${version}`,
  )
}
