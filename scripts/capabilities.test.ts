import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { PAGE, renderPage } from './capabilities.ts'

test('the capability table says what the adapters declare', async () => {
  const page = await renderPage()
  expect(page).toContain('| command |')
  expect(readFileSync(PAGE, 'utf8'), 'Run: node scripts/with-node.mjs node scripts/capabilities.ts').toBe(page)
})
