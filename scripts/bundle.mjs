// Node takes about half a millisecond for each module that it loads, and a test file would load 300 of ours. So the
// package's entry points lead to a bundle. The single modules stay, for the types and for what runs in other processes.
import { readFileSync, writeFileSync } from 'node:fs'
import { isAbsolute, join, posix, relative, sep } from 'node:path'
import { build } from 'rolldown'

// Scenario modules import this inside a host, where the rest of our code is loaded as single modules.
const NOT_BUNDLED = ['scenario/index.js']
// A test waits for each start of these, and Node starts one CommonJS file much sooner than ES modules.
const PROGRAMS = [
  'hosts/kit/mcp/relay',
  'sandbox/confine/linux/enter-main',
  'sandbox/confine/warden/main',
  'sandbox/confine/warden/thread-main',
]
const MOCK_ENTRY = /\/(mock-llm\/(index|internal)\.js)$/

/** Bundles what `manifest` exports and its command, in the compiled copy of the package at `dist`. */
export async function bundleEntries(dist, manifest) {
  const entries = Object.values({ ...manifest.exports, ...manifest.bin })
    .flatMap((target) => /^\.\/dist\/src\/(.*\.js)$/.exec(target)?.[1] ?? [])
    .filter((file) => !NOT_BUNDLED.includes(file))
  const mock = bundle(join(dist, 'mock-llm'), ['index.js', 'internal.js'])
  await Promise.all([...PROGRAMS.map((name) => bundleProgram(dist, name)), bundle(join(dist, 'src'), entries), mock])
}

async function bundleProgram(dist, name) {
  const path = join(dist, 'src', name)
  // The bundle names its sources relative to `cwd`. With the staging folder in those names, no two builds would be equal.
  await build({ cwd: dist, input: `${path}.js`, platform: 'node', output: { file: `${path}.cjs`, format: 'cjs' } })
}

async function bundle(root, entries) {
  const nameOf = (file) => `entry-${file.replace(/\.js$/, '').replaceAll('/', '-')}`
  const { output } = await build({
    cwd: root,
    input: Object.fromEntries(entries.map((file) => [nameOf(file), join(root, file)])),
    external: (id) => !id.startsWith('.') && !isAbsolute(id),
    makeAbsoluteExternalsRelative: false,
    platform: 'node',
    plugins: [leaveMockOut(), keepLocations(root)],
    output: { dir: join(root, 'bundle'), format: 'esm', comments: { jsdoc: false } },
  })
  for (const file of entries) {
    const { fileName, exports } = output.find(({ isEntry, name }) => isEntry && name === nameOf(file))
    const target = posix.relative(posix.dirname(file), `bundle/${fileName}`).replace(/^bundle/, './bundle')
    const [shebang = ''] = /^#!.*\n/.exec(readFileSync(join(root, file), 'utf8')) ?? []
    writeFileSync(join(root, file), `${shebang}export { ${exports.join(', ')} } from '${target}'\n`)
  }
}

/** The mock has a bundle of its own. A second copy of one of its modules would not share its state. */
function leaveMockOut() {
  return {
    name: 'leave-mock-out',
    resolveId(id, importer) {
      if (!id.includes('../mock-llm/')) return undefined
      const [, entry] = MOCK_ENTRY.exec(id) ?? this.error(`${importer} imports ${id}. Use mock-llm/internal.ts.`)
      return { id: `../../${entry}`, external: true }
    },
  }
}

/** `import.meta` goes on naming the single module, since our code finds the files beside it that way. */
function keepLocations(root) {
  return {
    name: 'keep-locations',
    transform(code, id) {
      if (!code.includes('import.meta')) return undefined
      const file = relative(root, id).replaceAll(sep, '/')
      const places = {
        url: `(import.meta.url.slice(0, import.meta.url.lastIndexOf('/bundle/')) + '/${file}')`,
        dirname: `(import.meta.dirname.slice(0, -'bundle'.length) + '${posix.dirname(file)}')`,
      }
      const uses = [...usesOfImportMeta(this.parse(code))].sort((one, other) => other.start - one.start)
      return uses.reduce((text, { start, end, property }) => {
        if (!places[property.name]) this.error(`${file} uses import.meta.${property.name}. Use url or dirname.`)
        return text.slice(0, start) + places[property.name] + text.slice(end)
      }, code)
    },
  }
}

function* usesOfImportMeta(node) {
  if (node?.object?.meta?.name === 'import') yield node
  else if (node && typeof node === 'object') for (const child of Object.values(node)) yield* usesOfImportMeta(child)
}
