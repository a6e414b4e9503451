import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchDir, writeExecutable } from '../../../test/support/scratch.ts'
import { codexProgram } from '../codex/program.ts'
import { pinnedVersion } from './program.ts'

test('a Codex that another package brought is named once in a run, with the way back to the pin', async () => {
  const dir = scratchDir()
  const folder = join(dir, 'node_modules', codexProgram.package)
  writeExecutable(join(folder, codexProgram.entry), '')
  writeFileSync(join(folder, 'package.json'), '{ "name": "@openai/codex", "version": "0.1.0" }')
  vi.stubEnv('TROUPE_CACHE_DIR', join(dir, 'cache'))
  vi.stubEnv('TROUPE_RELEASE', '')
  vi.stubEnv('CODEX_BIN', '')
  vi.spyOn(process, 'cwd').mockReturnValue(dir)
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => void vi.restoreAllMocks().unstubAllEnvs())

  // Each test file of a run has its own copy of the modules.
  for (const _ of ['one file', 'another file']) {
    vi.resetModules()
    const { codex } = await import('../codex/index.ts')
    expect(await codex().identify()).toMatchObject({ version: '0.1.0' })
  }

  const fix = `TROUPE_RELEASE=codex@${pinnedVersion(codexProgram)}`
  expect(stderr.mock.calls).toEqual([
    [expect.stringMatching(`Running codex 0.1.0, not the pinned.*node_modules.*${fix}`)],
  ])
})
