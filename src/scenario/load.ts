import { existsSync } from 'node:fs'
import module from 'node:module'
import { fileURLToPath } from 'node:url'
import type { Scenario } from './define.ts'

export async function loadScenario(url: string): Promise<Scenario> {
  const scenario = await importDefault<Scenario>(url)
  if (scenario?.kind === 'scenario') return scenario
  throw new TypeError(`${fileURLToPath(url)} must have: export default defineScenario(async ({ agent }) => { ... })`)
}

/** The default export of a user's file, which may be TypeScript. The caller checks what it is. */
export async function importDefault<Export>(url: string): Promise<Export | undefined> {
  // Bun has no such hooks, and needs none.
  const hooks = module.registerHooks?.({ resolve })
  try {
    return (await import(url)).default
  } finally {
    hooks?.deregister()
  }
}

// A scenario or an eval sits among test files, so its imports should work as they do under Vitest: `./x` and `./x.js` find
// `./x.ts`, and TypeScript is an ES module whatever the project's package.json says.
const resolve: module.ResolveHookSync = (specifier, context, next) => {
  const fromTypeScript = context.parentURL?.endsWith('.ts') && /^\.\.?\//.test(specifier)
  const stem = specifier.replace(/\.js$/, '')
  const found = fromTypeScript
    ? [`${stem}.ts`, `${stem}/index.ts`].find((file) => existsSync(new URL(file, context.parentURL)))
    : undefined
  const result = next(found ?? specifier, context)
  return result.url.endsWith('.ts') ? { ...result, format: 'module-typescript' } : result
}
