import { afterEach, expect, test, vi } from 'vitest'
import { findReleases, HOSTS } from '../list.ts'
import { pi } from '../pi/index.ts'
import { specOf } from './program.ts'

afterEach(() => void vi.unstubAllEnvs())

test.for([
  ['', ['pi', 'pi@1.9.1', 'pi@latest', 'pi'], ['pi', 'pi@1.9.1', 'pi@latest']],
  ['', ['opencode@1.2.3', 'opencode@next'], ['opencode-v1@1.2.3', 'opencode-v1@next', 'opencode-v2@next']],
  ['pi@1.9.1, latest', ['pi', 'codex', 'dsh@0.1.0-rc.6'], ['pi@1.9.1', 'codex@latest', 'dsh@0.1.0-rc.6']],
  ['opencode@2.0.0', ['opencode'], ['opencode-v1', 'opencode-v2@2.0.0']],
])('with TROUPE_RELEASE=%s, %j are %j', ([variable, specs, expected]) => {
  vi.stubEnv('TROUPE_RELEASE', variable)

  expect(findReleases(specs).map(({ program }) => specOf(program))).toEqual(expected)
})

test.for([
  ['', 'pi@^1.9', 'has to be an exact version'],
  ['', 'pi@v1', 'has to be an exact version'],
  ['', 'pi@v1.9.1', 'has to be an exact version'],
  ['', 'pi@', 'has to be an exact version'],
  ['', 'pi@../../x', 'has to be an exact version'],
  ['py@latest', 'pi', "TROUPE_RELEASE is 'py@latest'. There is no host 'py'"],
  ['codex', 'pi', 'Write a host and its release'],
])('with TROUPE_RELEASE=%s, %s is refused', ([variable, spec, message]) => {
  vi.stubEnv('TROUPE_RELEASE', variable)

  expect(() => findReleases([spec])).toThrow(message)
})

test.for(HOSTS)('$program.name never falls back from a missing release to its pin', async ({ program, create }) => {
  vi.stubEnv(program.variable, '')
  vi.stubEnv('TROUPE_RELEASE', `${program.name}@0.0.0`)

  expect((await create()).locate).toThrow(`asks for, is not installed. Run: npx troupe install ${program.name}@0.0.0`)
})

test('the release option wins over both variables, and cannot go with bin', () => {
  vi.stubEnv('PI_BIN', process.execPath)
  vi.stubEnv('TROUPE_RELEASE', '0.0.1')

  expect(pi({ release: '0.0.0' }).locate).toThrow('pi@0.0.0 is not installed')
  expect(pi({ release: '0.0.0', bin: process.execPath }).locate).toThrow('both the options bin and release')
  expect(() => pi({ release: '1.9' })).toThrow("'release' must be an exact version")
})
