import { pathToFileURL } from 'node:url'
import { ownFile } from '../../base/own-file.ts'
import type { McpEndpoint } from '../kit/mcp/index.ts'
import { LOG_ROW, sessionsDir } from './log.ts'
import { mcpRows } from './mcp.ts'
import { DEFAULT_PROFILE, type Mode, type Profile, rowsLeftOut } from './profiles.ts'

/** A row of a dsh patch overlay. `config` replaces the config of the row with that id. */
export type OverlayRow =
  | { id: string; disabled?: boolean; config?: unknown }
  | { insert: readonly { id: string; name: string; config?: unknown }[] }

// This row asks the model for a session title, which no test has scripted.
const TITLER = 'session-title-llm'
const ALWAYS_OFF: Record<Mode, string[]> = {
  // The one-shot runner, which exits when it has no task.
  headless: ['headless-runner', 'headless-startup', TITLER],
  // In a new home, this row opens a dialog that blocks the page.
  web: ['ui-settings-models', TITLER],
}

export function buildOverlay(
  home: string,
  plugins: readonly { file: string; config?: unknown }[],
  {
    profile = DEFAULT_PROFILE,
    mode = 'headless',
    overlay = [],
  }: { profile?: Profile; mode?: Mode; overlay?: readonly OverlayRow[] },
  servers: Record<string, McpEndpoint> = {},
): OverlayRow[] {
  const url = (file: string): string => pathToFileURL(file).href
  const watchPatches = profile === 'stock' || overlay.some((row) => 'id' in row && row.id === 'hmr')
  return [
    ...[...ALWAYS_OFF[mode], ...rowsLeftOut(profile, mode)].map((id) => ({ id, disabled: true })),
    {
      id: LOG_ROW,
      config: { root: sessionsDir(home), compression: 'none', packChunks: false, writeBatchMaxDelayMs: 1 },
    },
    {
      insert: [
        ...mcpRows(servers),
        ...plugins.map(({ file, config }, index) => ({ id: `plugin-${index}`, name: url(file), config })),
        { id: 'troupe-scenario', name: url(ownFile('./plugin', import.meta.url)), config: { watchPatches } },
      ],
    },
    ...overlay,
  ]
}

/** dsh skips a patch for a row that it does not have by then. `ids` are those of the rows that it ends up with. */
export function checkOverlay(overlay: readonly OverlayRow[] = [], ids: readonly string[]): void {
  for (const [index, row] of overlay.entries()) {
    if (!('id' in row)) continue
    if (overlay.slice(index).some((later) => 'insert' in later && later.insert.some(({ id }) => id === row.id)))
      throw new Error(`The overlay changes the row '${row.id}' before it inserts it. Put the insert first.`)
    if (ids.includes(row.id)) continue
    const start = row.id.slice(0, 3)
    const similar = ids.filter((id) => id.startsWith(start))
    throw new Error(
      `The overlay names the row '${row.id}', which dsh does not have. \`agent.api.config()\` lists the rows.` +
        (similar.length > 0 ? `\nThese start with '${start}': ${similar.join(', ')}` : ''),
    )
  }
}
