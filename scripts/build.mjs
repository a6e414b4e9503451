// Compiles into dist/. Only changed files are replaced, each by a rename, so a test run next to a build never reads
// half a file. Runs on Node 20 too, because package managers call it as `prepare`.
import { execFileSync } from 'node:child_process'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'
import { bundleEntries } from './bundle.mjs'

const root = fileURLToPath(new URL('..', import.meta.url))

await compile('tsconfig.build.json', 'dist', async (staging) => {
  await bundleViewer(staging)
  await bundleEntries(staging, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')))
})
await compile('fixtures/intercom/tsconfig.json', 'fixtures/intercom/lib', bundlePanel)

async function compile(project, target, addMore) {
  mkdirSync(join(root, '.cache'), { recursive: true })
  const staging = mkdtempSync(join(root, '.cache', 'build-'))
  try {
    const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc')
    execFileSync(process.execPath, [tsc, '-p', project, '--outDir', staging], { cwd: root, stdio: 'inherit' })
    await addMore?.(staging)
    mirror(staging, join(root, target))
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
}

// The script and the style sheet that src/features/trace/viewer/html.ts puts into each page.
async function bundleViewer(staging) {
  const [source, target] = [join(root, 'src/features/trace/viewer/page'), join(staging, 'src/features/trace/viewer')]
  await build({ cwd: root, input: join(source, 'main.ts'), output: { file: join(target, 'page.js'), format: 'iife' } })
  const sheets = ['base', 'diagram', 'details', 'index'].map((name) => readFileSync(join(source, `style/${name}.css`)))
  writeFileSync(join(target, 'page.css'), sheets.join('\n'))
}

// dsh loads a plugin's browser half as one classic script.
async function bundlePanel(staging) {
  const input = join(root, 'fixtures/intercom/src/panel/client.ts')
  await build({ cwd: root, input, output: { file: join(staging, 'client.js'), format: 'iife' } })
}

function mirror(from, to) {
  const built = filesIn(from)
  for (const file of filesIn(to)) if (!built.includes(file)) rmSync(join(to, file), { force: true })
  for (const file of built) {
    const [source, target] = [join(from, file), join(to, file)]
    const content = readFileSync(source, 'utf8')
    if (existsSync(target) && readFileSync(target, 'utf8') === content) continue
    if (content.startsWith('#!')) chmodSync(source, 0o755)
    mkdirSync(dirname(target), { recursive: true })
    renameSync(source, target)
  }
}

function filesIn(dir) {
  if (!existsSync(dir)) return []
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(dir, join(entry.parentPath, entry.name)))
}
