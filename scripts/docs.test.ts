// Holds the docs to the code: links, the API page, the table of variables and the README's commands.
import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parseAst } from 'rolldown/parseAst'
import { expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { PAGES, readPage } from './examples.ts'

const ROOT = join(import.meta.dirname, '..')
const find = (...patterns) => globSync(patterns, { cwd: ROOT, exclude: ['**/node_modules'] })
const read = (file) => readFileSync(join(ROOT, file), 'utf8')
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([whole, group]) => group ?? whole)
const unique = (names) => [...new Set(names)].sort()
const withoutCodeBlocks = (text) => text.replace(/^ *```[\s\S]*?^ *```$/gm, '')

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  return captures(withoutCodeBlocks(read(page)), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )
}

/** A page's links into the repository, as paths from its root. */
function linksOf(page) {
  const prose = withoutCodeBlocks(read(page)).replace(/`[^`\n]*`/g, '')
  return captures(prose, /\]\((?!https?:)([^)]+)\)/g).map((link) =>
    link.startsWith('#') ? page + link : join(dirname(page), link),
  )
}

function isDead(link) {
  const [file, anchor] = link.split('#')
  return !existsSync(join(ROOT, file)) || (anchor !== undefined && !anchorsOf(file).includes(anchor))
}

test('every link in the docs leads to a file and a heading', () => {
  const links = [...PAGES, ...find('fixtures/*/*.md')].flatMap((page) => linksOf(page).map((link) => ({ page, link })))

  expect(links.length).toBeGreaterThan(300)
  expect(links.filter(({ link }) => isDead(link))).toEqual([])
})

test('every page that the code names exists, with its heading', () => {
  const files = find('{src,mock-llm,scripts,e2e}/**/*.{ts,mjs}', 'biome.json', '.github/workflows/*')
  const named = unique(files.flatMap((file) => captures(read(file), /\bdocs\/[\w-]+\.md(?:#[\w-]+)?/g)))

  expect(named).toContain('docs/traces.md')
  expect(named.filter(isDead)).toEqual([])
})

test('the README links to every page', () => {
  const linked = linksOf('README.md').map((link) => link.split('#')[0])

  expect(find('docs/*.md').filter((page) => !linked.includes(page))).toEqual([])
})

test('the README names every test command of .ci/run', () => {
  const script = read('.ci/run')
  const suites = captures(script, /for suite in (.*);/g).flatMap((list) =>
    list.split(' ').map((name) => `test:${name}`),
  )
  const commands = [...captures(script, /pnpm (test[\w:]*)/g), ...suites]

  expect(commands).toEqual(expect.arrayContaining(['test', 'test:e2e']))
  expect(captures(readPage('README.md'), /(?:pnpm |`)(test[\w:]*)/g)).toEqual(expect.arrayContaining(commands))
})

/** The names that a source file exports, types included. */
function exportsOf(file) {
  return parseAst(read(file), { lang: 'ts' }).body.flatMap(({ type, declaration, specifiers }) => {
    if (type === 'ExportAllDeclaration') throw new Error(`${file} has an \`export *\`. List the names instead.`)
    if (type !== 'ExportNamedDeclaration') return []
    if (!declaration) return specifiers.map(({ exported }) => exported.name)
    return (declaration.declarations ?? [declaration]).map(({ id }) => id.name)
  })
}

test('the API page lists exactly the exports of each entry point', () => {
  const exported = Object.entries(manifest.exports)
    .filter(([, built]) => built.endsWith('.js'))
    .map(([entry, built]) => [
      `agent-troupe${entry.slice(1)}`,
      unique(exportsOf(built.replace('./dist/', '').replace(/js$/, 'ts'))),
    ])
  const listed = readPage('docs/api.md')
    .split(/^## /m)
    .filter((section) => section.startsWith('`agent-troupe'))
    .map((section) => [
      section.split('`')[1],
      unique(captures(section, /^\| ([^|]*)/gm).flatMap((firstCell) => captures(firstCell, /`(\w+)[^`]*`/g))),
    ])

  expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(exported))
})

test('the page of variables names exactly the TROUPE_* variables of the source', () => {
  const source = find('{src,mock-llm}/**/*.{ts,sh}', 'scripts/setup-*.ts').filter((file) => !/\.test\.ts$/.test(file))
  const variablesIn = (files) => unique(files.flatMap((file) => captures(read(file), /\bTROUPE_[A-Z][A-Z_]*/g)))

  expect(variablesIn(['docs/variables.md'])).toEqual(variablesIn(source))
})
