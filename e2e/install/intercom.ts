import { cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const INTERCOM = fileURLToPath(new URL('../../fixtures/intercom', import.meta.url))

/** What its bundle patch adds to dsh's config. */
export const BUNDLE_ROW = { id: 'intercom', name: 'troupe-intercom', config: { skill: true }, from: 'troupe-intercom' }

/** A copy of the plugin in the scratch home. `manifest` edits its package.json, and each of `files` maps a file's text. */
export function copyIntercom(troupe, { manifest = (_json) => {}, files = {} } = {}) {
  const dir = mkdtempSync(join(troupe.home, 'plugin copy '))
  cpSync(INTERCOM, dir, { recursive: true })
  const json = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'))
  manifest(json)
  writeFileSync(join(dir, 'package.json'), JSON.stringify(json))
  for (const [path, edit] of Object.entries(files)) {
    writeFileSync(join(dir, path), edit(readFileSync(join(dir, path), { encoding: 'utf8', flag: 'a+' })))
  }
  return dir
}

/** The plugin starts its broker from its own folder, so the broker's command line tells which copy a host has loaded. */
export async function brokerCommand(troupe, agent) {
  const { text } = await agent.callTool('intercom', { action: 'status' })
  return (await troupe.strays()).find(({ pid }) => text.endsWith(`broker pid ${pid}`))?.command
}
