import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { scratchDir } from '../../test/support/scratch.ts'

const DIST = new URL('../../dist/', import.meta.url)

test('with no package installed, a mock starts, and what needs msw says so', async () => {
  const dir = scratchDir()
  cpSync(new URL('mock-llm', DIST), dir, { recursive: true })
  writeFileSync(join(dir, 'package.json'), '{"type":"module"}')
  const code = `
    const { startMockLlm, mockLlmHandlers } = await import('./index.js')
    await (await startMockLlm()).close()
    await startMockLlm({ handlers: [{ kind: 'request', run() {} }] }).catch((error) => console.log(error.message))
    await mockLlmHandlers().catch((error) => console.log(error.message))`

  const { stdout } = await execa(process.execPath, ['--input-type=module', '--eval', code], { cwd: dir })

  expect(stdout).toMatch(/^The handlers option needs msw 2 or 3, .*\nmockLlmHandlers\(\) needs msw 2 or 3, /)
})

test('no declaration but that of the internal loader names msw', () => {
  const naming = readdirSync(DIST, { recursive: true }).filter(
    (file) => file.endsWith('.d.ts') && /['"]msw['"/]/.test(readFileSync(new URL(file, DIST), 'utf8')),
  )
  expect(naming).toEqual([join('mock-llm', 'msw', 'load.d.ts')])
})
