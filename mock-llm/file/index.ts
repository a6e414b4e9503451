import { isUrl } from '../../src/base/url.ts'
import type { Script } from '../script/steps.ts'

/**
 * Reads a script from a `.json`, `.yaml` or `.yml` file. A relative path starts at the working directory.
 *
 * @example
 * const script = [...(await loadScript('greeting.yaml')), text('bye')]
 */
export async function loadScript(path: string | URL): Promise<Script> {
  return (await import('./load.ts')).readScript(path)
}

/** Any other string is more likely a reply that lacks its `text()`. */
export function isScriptPath(value: unknown): value is string | URL {
  return isUrl(value) || (typeof value === 'string' && /\.(?:json|ya?ml)$/i.test(value))
}
