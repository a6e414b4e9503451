import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { header, stamped, writeTrace } from '../../../../test/support/trace-records.ts'

const main = fileURLToPath(new URL('../../../../dist/src/cli/main.js', import.meta.url))
const show = (...args) =>
  execa(process.execPath, [main, 'show', dir, ...args], {
    cwd: dir,
    reject: false,
    env: { PATH: join(dir, 'bin'), TMPDIR: dir },
  })

let dir = ''
beforeEach(() => {
  dir = realpathSync(mkdtempSync(join(tmpdir(), 'open-')))
  writeTrace(join(dir, 'trace.jsonl'), [header(), ...stamped({ type: 'end', status: 'passed' })])
})
afterEach(() => rmSync(dir, { recursive: true }))

// The stand-in for the desktop's opener reports through a pipe, so that reading waits for it.
async function argumentsOfOpener(...args) {
  mkdirSync(join(dir, 'bin'))
  await execa('mkfifo', [join(dir, 'opened')])
  for (const name of ['xdg-open', 'open'])
    writeFileSync(join(dir, 'bin', name), `#!/bin/sh\nprintf '%s\\n' "$@" > opened\n`, { mode: 0o755 })
  expect(await show(...args)).toMatchObject({ exitCode: 0 })
  return (await execa('cat', [join(dir, 'opened')], { lines: true, timeout: 20_000 })).stdout
}

const posix = test.skipIf(process.platform === 'win32')

posix('--open passes the page as one absolute argument', async () => {
  const name = '-a b; $(echo c) &.html'

  expect(await argumentsOfOpener(`--html=${name}`, '--open')).toEqual([join(dir, name)])
})

posix("--open alone writes a temporary page, which does not name the trace's folder", async () => {
  const [file] = await argumentsOfOpener('--open')

  expect(readFileSync(file, 'utf8')).toMatch(/^<!doctype html>/)
  expect(readFileSync(file, 'utf8')).not.toContain(dir)
})

posix('without an opener, the page is still written and the error names it', async () => {
  const { exitCode, stderr } = await show('--html', 'page.html', '--open')

  expect(exitCode).toBe(1)
  expect(stderr).toContain(`Open ${join(dir, 'page.html')} in a browser yourself.`)
  expect(existsSync(join(dir, 'page.html'))).toBe(true)
})

test.each([
  [['--html', 'page.html', '--agent', 'test'], "cannot be used with option '--agent"],
  [['--html', ''], '--html needs the name of a file'],
  [['--html', 'trace.jsonl'], 'would be overwritten'],
])('%j is refused', async (args, message) => {
  expect(await show(...args)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) })
})
