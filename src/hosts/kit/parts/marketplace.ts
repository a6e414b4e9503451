import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { isRecord } from '../../../base/values.ts'
import { type Fault, tryJson } from './declared.ts'
import { isFolder } from './files.ts'
import type { Layout } from './layout.ts'

export interface MarketplaceEntry {
  name: string
  /** Its folder. Absent if it is in another repository, or if the folder is missing, which is a fault. */
  path?: string
  /** All that the marketplace says of it. */
  fields: Record<string, unknown>
}

export interface Marketplace {
  name: string
  file: string
  plugins: MarketplaceEntry[]
  faults: Fault[]
}

/** The marketplace in a folder, if it has one that the host with this layout takes. */
export function readMarketplace(dir: string, { marketplaces = [] }: Layout): Marketplace | undefined {
  const file = marketplaces.map((name) => join(dir, name)).find((path) => existsSync(path))
  if (file === undefined) return undefined
  const faults: Fault[] = []
  const { name = basename(dir), plugins, metadata } = tryJson(file, faults)
  if (faults.length === 0 && !Array.isArray(plugins)) faults.push({ file, text: 'It has no list of "plugins".' })
  const root = isRecord(metadata) && typeof metadata.pluginRoot === 'string' ? metadata.pluginRoot : '.'
  const entries = (Array.isArray(plugins) ? plugins : []).filter(isRecord).map((fields): MarketplaceEntry => {
    const entry = { name: String(fields.name), fields }
    const source = isRecord(fields.source) && fields.source.source === 'local' ? fields.source.path : fields.source
    if (typeof source !== 'string' || /^\w+:\/\//.test(source)) return entry
    const path = resolve(dir, source.startsWith('.') ? '.' : root, source)
    if (isFolder(path)) return { ...entry, path }
    faults.push({ file, text: `Its plugin '${entry.name}' has the source ${source}, which is no folder.` })
    return entry
  })
  return { name: String(name), file, plugins: entries, faults }
}
