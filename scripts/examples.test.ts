import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../test/support/scratch.ts'
import { cutExamples, PAGES, readPage } from './examples.ts'

test.for(PAGES.filter((page) => readPage(page).includes('<!-- from ')))(
  'the examples of %s are as in their tests',
  (page) => {
    const text = readPage(page)
    expect(text, 'Run: node scripts/with-node.mjs node scripts/examples.ts').toBe(cutExamples(text))
  },
)

function cut(page, ...lines) {
  const root = scratchDir()
  writeFileSync(join(root, 'a.ts'), `${lines.join('\n')}\n`)
  return cutExamples(page, root)
}

const block = (source, code) => `<!-- from ${source} -->\n\`\`\`ts\n${code}\`\`\`\n`

test('a stale block gets its regions, joined and without their indent or inner markers', () => {
  const source = ['// #region x', 'a("$&")', '// #endregion', 'hidden', '  // #region x', '  b {', '    // #region y']
  source.push('    c', '    // #endregion', '  }', '  // #endregion')
  const unmarked = '```ts\nstays\n```\n'

  expect(cut(block('a.ts#x', 'old\n') + unmarked + block('a.ts#y', ''), ...source)).toBe(
    block('a.ts#x', 'a("$&")\n\nb {\n  c\n}\n') + unmarked + block('a.ts#y', 'c\n'),
  )
  expect(cut(block('a.ts', ''), 'all', '// #region x', 'of it', '// #endregion')).toBe(block('a.ts', 'all\nof it\n'))
})

test('a marker that leads nowhere is an error', () => {
  expect(() => cut(block('b.ts', ''))).toThrow('no such file')
  expect(() => cut(block('a.ts#x', ''), 'code')).toThrow('has no `// #region x`')
  expect(() => cut(block('a.ts#x', ''), '// #region x')).toThrow('has no `// #endregion`')
  expect(() => cut('<!-- from a.ts -->\n\n```ts\n```\n')).toThrow('needs a code block on the next line')
})
