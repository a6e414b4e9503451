// Run it to rewrite the table in docs/hosts.md from what the adapters declare.
import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { CAPABILITIES, type Capability } from '../src/core/host.ts'
import { acp } from '../src/hosts/acp/index.ts'
import { command } from '../src/hosts/command/index.ts'
import { pinnedVersion } from '../src/hosts/install/program.ts'
import { findHosts, HOST_NAMES } from '../src/hosts/list.ts'

export const PAGE = fileURLToPath(new URL('../docs/hosts.md', import.meta.url))

const COLUMNS = Object.keys(CAPABILITIES) as Capability[]

/** The page, with its table up to date. */
export async function renderPage(): Promise<string> {
  const known = findHosts(HOST_NAMES).map(async ({ program, create }) => ({
    name: program.name,
    version: pinnedVersion(program),
    host: await create(),
  }))
  const general = [acp({ command: 'any', mcpTool: String }), command({ command: 'any' })].map((host) => ({
    name: host.name,
    version: '',
    host,
  }))
  const hosts = [...(await Promise.all(known)), ...general]
  const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`
  const lines = [
    row(['Host', 'Version', ...COLUMNS.map((column) => `\`${column}\``)]),
    `|${'---|'.repeat(COLUMNS.length + 2)}`,
    ...hosts.map(({ name, version, host }) =>
      row([name, version, ...COLUMNS.map((column) => (host.unsupported?.[column] ? 'no' : 'yes'))]),
    ),
    '',
    ...hosts.flatMap(({ name, host }) =>
      Object.entries(host.unsupported ?? {}).map(([what, why]) => `- ${name}, \`${what}\`: ${why}.`),
    ),
  ]
  return readFileSync(PAGE, 'utf8').replace(
    /(<!-- capabilities.*-->\n)[\s\S]*(<!-- end -->)/,
    (_, open, close) => `${open}${lines.join('\n')}\n${close}`,
  )
}

if (import.meta.main) writeFileSync(PAGE, await renderPage())
