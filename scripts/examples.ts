// Run it to cut the docs' examples afresh from their tests. A code block is cut if this line stands before it:
//   <!-- from e2e/some.test.ts#name -->
// The file has the code between `// #region name` and `// #endregion`. Regions of one name are joined, and without
// `#name` the block is the whole file.
import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const ROOT = fileURLToPath(new URL('..', import.meta.url))
const MARKED = /^<!-- from (.*?) -->\n(?:(```\w*\n)[\s\S]*?^```$)?/gm
const REGION_LINE = /^\s*\/\/ #(?:region (\S+)|endregion)\s*$/

export const PAGES: string[] = globSync(['README.md', 'docs/*.md'], { cwd: ROOT }).sort()

export function readPage(page: string): string {
  return readFileSync(join(ROOT, page), 'utf8')
}

/** The text of a page, with each marked block as its source has it now. */
export function cutExamples(text: string, root = ROOT): string {
  return text.replace(MARKED, (_, source: string, fence?: string) => {
    if (!fence) throw new Error(`<!-- from ${source} --> needs a code block on the next line.`)
    const [path = '', name] = source.split('#')
    if (!existsSync(join(root, path))) throw new Error(`An example is cut from ${path}, and there is no such file.`)
    const parts = regions(readFileSync(join(root, path), 'utf8'), name, path)
    return `<!-- from ${source} -->\n${fence}${parts.map(dedent).join('\n\n')}\n\`\`\``
  })
}

/** The marked blocks of a page. */
export function listExamples(text: string): { source: string; language: string; code: string }[] {
  return [...text.matchAll(MARKED)].map(([block, source = '', fence = '']) => ({
    source,
    language: fence.slice('```'.length).trim(),
    code: block.split('\n').slice(2, -1).join('\n'),
  }))
}

function regions(code: string, name: string | undefined, path: string): string[][] {
  const whole: string[] = []
  const found: string[][] = []
  const open: string[][] = []
  for (const line of code.trimEnd().split('\n')) {
    const [marker, opened] = REGION_LINE.exec(line) ?? []
    if (!marker) for (const lines of [whole, ...open]) lines.push(line)
    else if (!opened) open.pop()
    else {
      const lines: string[] = []
      open.push(lines)
      if (opened === name) found.push(lines)
    }
  }
  if (open.length > 0) throw new Error(`A region of ${path} has no \`// #endregion\`.`)
  if (name && found.length === 0) throw new Error(`${path} has no \`// #region ${name}\`.`)
  return name ? found : [whole]
}

function dedent(lines: readonly string[]): string {
  const indent = Math.min(...lines.filter(Boolean).map((line) => line.search(/\S/)))
  return lines
    .map((line) => line.slice(indent))
    .join('\n')
    .trim()
}

if (import.meta.main) for (const page of PAGES) writeFileSync(join(ROOT, page), cutExamples(readPage(page)))
