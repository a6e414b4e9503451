import { once } from 'node:events'
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:net'
import { dirname, join } from 'node:path'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { scratchDir } from '../../test/support/scratch.ts'
import { createSandbox } from './sandbox.ts'

afterEach(() => void vi.unstubAllEnvs())

function folder(...parts) {
  mkdirSync(join(...parts), { recursive: true })
  return join(...parts)
}

async function homeUnder(TMPDIR) {
  vi.stubEnv('TMPDIR', TMPDIR)
  const sandbox = await createSandbox({ keep: false })
  onTestFinished(sandbox.destroy)
  return sandbox.home
}

describe.skipIf(process.platform === 'win32')('the scratch home', () => {
  const ofBytes = (base, bytes) => folder(base, 'x'.repeat(bytes - base.length - 1))
  const linkTo = (base, target) => {
    symlinkSync(target, join(base, 'link'))
    return join(base, 'link')
  }

  test.for([
    ['one byte too long', (base) => ofBytes(base, 55)],
    ["as long as macOS's", (base) => ofBytes(base, '/private/var/folders/ab/'.length + 30 + '/T'.length)],
    ['short in characters and long in bytes', (base) => folder(base, '語'.repeat(12))],
    ['a short link to a long path', (base) => linkTo(base, ofBytes(base, 120))],
  ])("has room for a plugin's socket if TMPDIR is %s", async ([, make]) => {
    const temp = make(scratchDir('t'))
    const socket = join(folder(await homeUnder(temp), '.local/share/my-plugin'), 'broker.sock')
    const server = createServer()
    await once(server.listen(socket), 'listening')
    onTestFinished(() => void server.close())

    expect(Buffer.byteLength(socket)).toBeLessThan(104)
    expect([readdirSync(dirname(socket)), readdirSync(temp)]).toEqual([['broker.sock'], []])
  })

  test('is in a TMPDIR that is just short enough', async () => {
    const temp = ofBytes(scratchDir('t'), 54)
    expect(dirname(await homeUnder(temp))).toBe(temp)
  })

  test.for(['.git', '.agents'])('avoids a TMPDIR that has %s above it', async (marker) => {
    const base = scratchDir('t')
    folder(base, marker)
    expect(dirname(await homeUnder(folder(base, 'tmp')))).toBe(process.env.TROUPE_FALLBACK_TMPDIR)
  })

  test('stays in a long TMPDIR if there is nowhere else', async () => {
    const temp = ofBytes(scratchDir('t'), 120)
    vi.stubEnv('TROUPE_FALLBACK_TMPDIR', join(temp, 'missing'))
    expect(dirname(await homeUnder(temp))).toBe(temp)
  })

  test('that cannot be created is named, with the fix', async () => {
    const temp = join(scratchDir('t'), 'missing')
    await expect(homeUnder(temp)).rejects.toThrow(new RegExp(`scratch home in ${temp}: ENOENT.*\nSet TMPDIR`))
  })
})
