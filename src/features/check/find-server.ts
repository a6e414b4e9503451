import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { dependsOn, exportedFile, type Manifest } from '../../base/manifest.ts'

export const SCRIPT = /\.[cm]?[jt]s$/

const MCP_LIBRARIES = /^(@modelcontextprotocol\/(sdk|server)|fastmcp|mcp-framework|tmcp|xmcp)$/
const USUAL = ['index', 'server', 'src/index', 'src/server'].flatMap((name) => [
  `${name}.js`,
  `${name}.mjs`,
  `${name}.ts`,
])

/** The script of the MCP server that a package is, from its folder. It may not have been built yet. */
export function findServer(dir: string, manifest: Manifest): string | undefined {
  if (manifest.mcpName === undefined && !dependsOn(manifest, MCP_LIBRARIES)) return undefined
  const declared = [chooseBin(dir, manifest), exportedFile(manifest, '.'), manifest.main].filter(
    (path) => typeof path === 'string',
  )
  // `npm init` names an index.js whether or not there is one.
  const candidates = manifest.scripts?.build && declared.length > 0 ? declared : [...declared, ...USUAL]
  return candidates.find((path) => existsSync(resolve(dir, path))) ?? candidates[0]
}

/** It is short, because it becomes part of each tool's name, which has at most 64 characters. */
export function serverName(packageName: string): string {
  const words = packageName.replace(/^.*[\\/]/, '').match(/[a-z\d]+/gi) ?? []
  return words.find((word) => !/^(mcp|server)$/i.test(word))?.slice(0, 16) ?? 'server'
}

// A package may have a command line or an installer beside its server.
function chooseBin(dir: string, { bin }: Manifest): string | undefined {
  if (typeof bin === 'string') return bin
  const scripts = Object.entries<string>(bin ?? {}).filter(([, path]) => SCRIPT.test(path))
  const serves = (file: string): boolean =>
    existsSync(file) && /StdioServer|serveStdio/.test(readFileSync(file, 'utf8'))
  const [, path] =
    scripts.find(([, path]) => serves(resolve(dir, path))) ??
    scripts.find(([, path]) => /mcp|server/i.test(path)) ??
    scripts.find(([name]) => /(mcp|server)$/i.test(name)) ??
    scripts[0] ??
    []
  return path
}
