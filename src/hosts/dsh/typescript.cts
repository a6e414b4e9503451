// Node runs this before dsh's code if a plugin is TypeScript. By itself Node only strips types, so it refuses enums and
// parameter properties, and does not take `./util.js` for `util.ts`. Sucrase keeps each line where it is, so stacks and
// breakpoints need no source map.
const { readFileSync }: typeof import('node:fs') = require('node:fs')
const { registerHooks }: typeof import('node:module') = require('node:module')
const { fileURLToPath }: typeof import('node:url') = require('node:url')

const isTypeScript = (url = ''): boolean => /^file:.*\.[cm]?ts(\?|$)/.test(url) && !url.includes('/node_modules/')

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
    const { transform }: typeof import('sucrase') = require('sucrase')
    const { code, sourceMap } = transform(readFileSync(filePath, 'utf8'), {
      transforms: ['typescript'],
      disableESTransforms: true,
      filePath,
      sourceMapOptions: { compiledFilename: filePath },
    })
    const isModule = !filePath.endsWith('.cts') && (filePath.endsWith('.mts') || /^\s*(import|export)\b/m.test(code))
    const map = Buffer.from(JSON.stringify(sourceMap)).toString('base64')
    const source = `${code}\n//# sourceMappingURL=data:application/json;base64,${map}`
    return { format: isModule ? 'module' : 'commonjs', source, shortCircuit: true }
  },
})
