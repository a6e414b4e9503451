import { locate, type Program } from '../install/program.ts'

export const dshProgram: Program = {
  name: 'dsh',
  package: '@deepseek-ai/dsh',
  entry: 'lib/bin.js',
  variable: 'DSH_BIN',
  global: true,
}

/** The pnpm that `dsh plugin` runs. It is among dsh's pins, since a user may have none or any version. */
export function locatePnpm(release?: string): string {
  const entry = process.platform === 'win32' ? 'pnpm.exe' : 'pnpm'
  const variable = 'TROUPE_PNPM_BIN'
  const errors: unknown[] = []
  for (const libc of ['', '-musl']) {
    try {
      const name = `@pnpm/exe.${process.platform}-${process.arch}${libc}`
      return locate({ name: dshProgram.name, package: name, entry, variable }, process.env[variable] ? {} : { release })
        .path
    } catch (error) {
      errors.push(error)
    }
  }
  throw new Error(
    `dsh installs plugins with pnpm, and ${process.env[variable] ? `${variable} does not point at one` : 'there is none'}.\n` +
      `Run \`npx troupe install dsh\`, which brings one, or name an executable called ${entry} with ${variable}.`,
    { cause: errors[0] },
  )
}
