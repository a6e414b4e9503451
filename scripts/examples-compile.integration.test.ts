import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { listExamples, PAGES, readPage } from './examples.ts'

const ROOT = join(import.meta.dirname, '..')
const OPTIONS = { strict: true, module: 'nodenext', lib: ['esnext'], types: ['node'], skipLibCheck: true, noEmit: true }

/** Most examples leave their imports out, so the package's functions are globals here. */
async function declareExports() {
  // In an example, `troupe` is the fixture, and not the Vitest plugin of that name.
  const entries = Object.keys(manifest.exports).filter((entry) => !entry.endsWith('.json') && entry !== './config')
  const lines = entries.map(async (entry) => {
    const specifier = `agent-troupe${entry.slice(1)}`
    return Object.keys(await import(specifier)).map(
      (name) => `declare const ${name}: typeof import('${specifier}').${name}\n`,
    )
  })
  return (await Promise.all(lines)).flat().join('')
}

test('each example that is cut from a test compiles under strict, as a file of its own', async () => {
  // Inside the repository, where the package can be imported by its name.
  mkdirSync(join(ROOT, '.cache'), { recursive: true })
  const dir = mkdtempSync(join(ROOT, '.cache', 'examples-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  const examples = PAGES.flatMap((page) => listExamples(readPage(page))).filter(({ language }) => language === 'ts')
  const files = {
    ...Object.fromEntries(examples.map(({ source, code }) => [`${source.replace(/\W/g, '_')}.mts`, code])),
    'control.mts': 'const untyped = (value) => value',
    'exports.d.ts': await declareExports(),
  }
  for (const [name, code] of Object.entries(files)) writeFileSync(join(dir, name), code)
  const project = {
    compilerOptions: OPTIONS,
    files: [...Object.keys(files), join(import.meta.dirname, 'examples-context.d.ts')],
  }
  writeFileSync(join(dir, 'tsconfig.json'), JSON.stringify(project))

  const { stdout } = await execa(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc')], {
    cwd: dir,
    reject: false,
  })

  expect(examples.length).toBeGreaterThan(20)
  // The one error that is meant shows that the compiler got as far as checking types.
  expect(stdout.split('\n')).toEqual([expect.stringMatching(/^control\.mts.* implicitly has an 'any' type/)])
})
