// Our Vitest plugin runs in Vitest's own process, and the troupes in its workers. They share one folder.
import { join } from 'node:path'

export const PLUGIN_DIR = 'TROUPE_PLUGIN_DIR'

/** Where workers leave what the plugin collects. Nothing, if the Vitest config does not have the plugin. */
export function pluginDir(purpose: 'coverage' | 'watch'): string | undefined {
  const dir = process.env[PLUGIN_DIR]
  return dir ? join(dir, purpose) : undefined
}
