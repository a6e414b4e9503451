// Says what a folder ships, and for which hosts, without running any.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type Declared, type Fault, readPlugin, readSkills, tryJson } from './kit/parts/declared.ts'
import { type Marketplace, readMarketplace } from './kit/parts/marketplace.ts'
import type { KnownHost } from './known-host.ts'
import { HOSTS } from './list.ts'

export { type Declared, type DeclaredPart, type Fault, readPlugin, readSkills } from './kit/parts/declared.ts'
export { PART_WORDS, type PartKind } from './kit/parts/layout.ts'

/** One plugin or one bare folder of skills, as one host would read it. */
export interface Shipped extends Declared {
  host: KnownHost
  /** The host's option that takes it. */
  option: 'plugins' | 'skills'
  /** What goes into that option. */
  entry: string
  /** The marketplace that lists it. */
  marketplace?: Marketplace
}

export interface Folder {
  shipped: Shipped[]
  /** What is wrong with its marketplaces or its package.json. */
  faults: Fault[]
}

/**
 * Reads a plugin, a marketplace or a bare folder of skills. A folder is for the hosts whose own manifest or marketplace
 * it has, and skills that come with neither are for all. If `hosts` are named, it is for those of them that can load it.
 */
export function readFolder(dir: string, hosts?: readonly KnownHost[]): Folder {
  const faults: Fault[] = []
  const packageJson = join(dir, 'package.json')
  const manifest = existsSync(packageJson) ? tryJson(packageJson, faults) : {}
  const skills = readSkills(dir)

  function pluginsFor(host: KnownHost): Shipped[] {
    const { layout = { manifests: [] } } = host
    const isMeant = (files: readonly string[] = []): boolean =>
      files.some((file) => existsSync(join(dir, file)) && file !== 'package.json' && (hosts || ownerOf(file) === host))
    const marketplace = isMeant(layout.marketplaces) ? readMarketplace(dir, layout) : undefined
    faults.push(...(marketplace?.faults ?? []))
    const listed = (marketplace?.plugins ?? []).flatMap(({ path, fields }): Shipped[] =>
      path ? [{ ...readPlugin(path, layout, fields), host, option: 'plugins', entry: path, marketplace }] : [],
    )
    if (listed.some(({ path }) => path === dir)) return listed
    const entry = host.findPlugin?.(dir, manifest) ?? (isMeant(layout.manifests) ? '.' : undefined)
    if (entry === undefined) return listed
    return [...listed, { ...readPlugin(dir, layout), host, option: 'plugins', entry: join(dir, entry) }]
  }

  function withoutManifest(host: KnownHost): Shipped[] {
    const plugin = host.layout?.needsNoManifest ? readPlugin(dir, host.layout) : undefined
    if (plugin?.parts.some(({ kind }) => kind !== 'skills')) return [{ ...plugin, host, option: 'plugins', entry: dir }]
    return skills.parts.length > 0 ? [{ ...skills, host, option: 'skills', entry: dir }] : []
  }

  const plugins = (hosts ?? HOSTS).map((host) => ({ host, found: pluginsFor(host) }))
  const isBare = faults.length === 0 && plugins.every(({ found }) => found.length === 0)
  const shipped = plugins.flatMap(({ host, found }) =>
    found.length === 0 && (hosts || isBare) ? withoutManifest(host) : found,
  )
  return { shipped, faults: [...new Map(faults.map((fault) => [fault.file + fault.text, fault])).values()] }
}

/** The host whose own manifest or marketplace a file is. Others may take it too. */
function ownerOf(file: string): KnownHost | undefined {
  return HOSTS.find(({ layout }) => layout?.manifests[0] === file || layout?.marketplaces?.[0] === file)
}
