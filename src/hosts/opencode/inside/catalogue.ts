// Runs inside opencode. The adapter leaves the catalogue out before it can know whether a plugin uses it.
import { rmSync } from 'node:fs'
import type { Json } from '../native.ts'
import { CATALOGUE_GUESSED } from './protocol.ts'

const V2_DOMAINS = ['provider', 'model', 'integration']

const emptyCatalogue = (): string | undefined => process.env[CATALOGUE_GUESSED] && process.env.OPENCODE_MODELS_PATH

/** v1 reads the catalogue after its plugins have loaded, and takes its built-in one if our file is gone by then. */
export function restoreCatalogue(): void {
  const file = emptyCatalogue()
  if (file) rmSync(file, { force: true })
}

export function hasOtherProviders({ provider = {}, enabled_providers = ['any'] }: Json): boolean {
  return [...Object.keys(provider), ...enabled_providers].some((id) => id !== 'mock')
}

/** v2 has read the catalogue before a plugin loads, so all that is left is to tell the user. */
export function warnOnUse(domain: string, api: Json, plugin: string, warn: (message: string) => void): Json {
  if (!emptyCatalogue() || !V2_DOMAINS.includes(domain)) return api
  return new Proxy(api, {
    get(target, name) {
      warn(
        `The plugin ${plugin} uses ctx.${domain}, and opencode runs without its catalogue of models to start sooner. ` +
          'Give opencode() `catalogue: true` if the plugin needs it, and `catalogue: false` if not.',
      )
      return target[name]
    },
  })
}
