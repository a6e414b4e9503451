import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { compareWithFile } from './golden-file.ts'

test('a file in the words of an earlier release matches, and any other text does not', () => {
  const dir = mkdtempSync(join(tmpdir(), 'golden-'))
  vi.stubEnv('CI', 'true')
  onTestFinished(() => {
    vi.unstubAllEnvs()
    rmSync(dir, { recursive: true })
  })
  mkdirSync(join(dir, '__goldens__'))
  writeFileSync(join(dir, '__goldens__', 'mail.a.ts.txt'), 'lost')
  const compare = (text, older) =>
    compareWithFile(
      { file: { filepath: join(dir, 'a.ts') }, context: { onTestFinished() {} } },
      'mail',
      { text: `${text}\n`, older: `${older}\n` },
      () => {},
    )

  expect(compare('unknown', 'lost')).toBeUndefined()
  expect(compare('delivered', 'delivered')).toMatchObject({ actual: 'delivered\n', expected: 'lost\n' })
})
