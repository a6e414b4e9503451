// Node runs this before dsh's code if a plugin is TypeScript. By itself Node only strips types, so it refuses enums and
// parameter properties, and does not take `./util.js` for `util.ts`. Sucrase keeps each line where it is, so stacks and
// breakpoints need no source map.
import { readFileSync } from 'node:fs'
import { createRequire, registerHooks, stripTypeScriptTypes } from 'node:module'
import { fileURLToPath } from 'node:url'

const isTypeScript = (url = ''): boolean => /^file:.*\.[cm]?ts(\?|$)/.test(url) && !url.includes('/node_modules/')

// Sucrase would drop such a namespace without a word, and dsh's plugins often keep their `Config` in one.
const NAMESPACE_WITH_VALUES = /^(export\s+)?namespace\s(?:(?!^\}).)*\bexport\s+(?!type\b|interface\b|declare\b)/ms

registerHooks({
  resolve(specifier, context, next) {
    if (!isTypeScript(context.parentURL) || !/^\.\.?\//.test(specifier)) return next(specifier, context)
    const sources = [specifier.replace(/\.([cm]?)js$/, '.$1ts'), `${specifier}.ts`, `${specifier}/index.ts`]
    for (const candidate of [specifier, ...sources]) {
      try {
        return next(candidate, context)
      } catch {
        // If no spelling is found, the error below names the one that the user wrote.
      }
    }
    return next(specifier, context)
  },

  load(url, context, next) {
    if (!isTypeScript(url)) return next(url, context)
    const filePath = fileURLToPath(url)
    const source = compile(readFileSync(filePath, 'utf8'), filePath)
    const isModule =
      context.format?.startsWith('module') ||
      filePath.endsWith('.mts') ||
      (!filePath.endsWith('.cts') && /^\s*(import|export)\b(?!\s*\()/m.test(source))
    return { format: isModule ? 'module' : 'commonjs', source, shortCircuit: true }
  },
})

function compile(text: string, filePath: string): string {
  const { transform }: typeof import('sucrase') = createRequire(import.meta.url)('sucrase')
  const options: import('sucrase').Options = { transforms: ['typescript'], disableESTransforms: true, filePath }
  if (NAMESPACE_WITH_VALUES.test(text)) {
    // Node's compiler moves lines, and appends its own source map. Sucrase then only removes the imports of types.
    return transform(stripTypeScriptTypes(text, { mode: 'transform', sourceMap: true, sourceUrl: filePath }), options)
      .code
  }
  const { code, sourceMap } = transform(text, { ...options, sourceMapOptions: { compiledFilename: filePath } })
  const map = Buffer.from(JSON.stringify(sourceMap)).toString('base64')
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${map}`
}
