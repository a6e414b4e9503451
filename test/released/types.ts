import { API, SymbolFlags } from 'typescript/sync'
import { createComparer } from './compare-types.ts'

const OPTIONS = { module: 'nodenext', target: 'es2024', lib: ['esnext'], types: ['node'], strict: true, noEmit: true }

/** Lists what the exports of `currentFile` lack of those of `releasedFile`. Both are declaration files. */
export function findNarrowedTypes(releasedFile, currentFile) {
  using api = new API({ cwd: import.meta.dirname })
  const { options } = api.parseJsonConfigFileContent(
    { compilerOptions: OPTIONS, files: [releasedFile] },
    { configDirectory: import.meta.dirname },
  )
  const snapshot = api.createSnapshot({
    createPrograms: [{ rootFiles: [releasedFile, currentFile], compilerOptions: options }],
  })
  const [{ checker, program }] = snapshot.getProjects()
  // A name that does not resolve has the type any, which would fit everything.
  const errors = [releasedFile, currentFile].flatMap((file) => program.getSemanticDiagnostics(file))
  if (errors.length > 0) return errors.map(({ text }) => text)

  const { compare, directionsOf } = createComparer(checker, releasedFile)
  const resolve = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
  const problems = []
  const types = []
  function compareExports(released, current, prefix) {
    const byName = new Map(checker.getExportsOfModule(current).map((symbol) => [symbol.name, symbol]))
    for (const symbol of checker.getExportsOfModule(released)) {
      const path = prefix + symbol.name
      const [before, now] = [resolve(symbol), byName.has(symbol.name) && resolve(byName.get(symbol.name))]
      if (!now) problems.push(`${path} is gone`)
      else if (before.flags & SymbolFlags.Module) compareExports(before, now, `${path}.`)
      else if (before.flags & SymbolFlags.Value)
        problems.push(...compare(checker.getTypeOfSymbol(before), checker.getTypeOfSymbol(now), 'output', path))
      else types.push([checker.getDeclaredTypeOfSymbol(before), checker.getDeclaredTypeOfSymbol(now), path])
    }
  }
  compareExports(...checker.getSymbolOfSourceFile([releasedFile, currentFile]), '')

  // Where a function uses a type, that says whether it is an input. Other types describe what a program receives.
  for (const [before, now, path] of types)
    for (const direction of directionsOf(before)) problems.push(...compare(before, now, direction, path))
  return problems
}
