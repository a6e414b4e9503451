import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { startCli } from '../../test/support/cli.ts'
import { scratchDir, writeExecutable } from '../../test/support/scratch.ts'

// Its latest version is LATEST. It serves the package in SERVES, whose executable fails, and never version 9.9.9.
const NPM = `#!${process.execPath}
const fs = require('node:fs')
const path = require('node:path')
const { LATEST, SERVES, ENTRY } = process.env
if (process.argv[2] === 'config') return
if (process.argv[2] === 'view') return console.log(LATEST)
const [version] = Object.values(JSON.parse(fs.readFileSync('package.json', 'utf8')).dependencies)
if (version === '9.9.9') throw 'ERR_PNPM_NO_MATCHING_VERSION'
if (fs.existsSync('pnpm-lock.yaml')) return
const entry = path.join('node_modules', SERVES, ENTRY)
fs.mkdirSync(path.dirname(entry), { recursive: true })
fs.writeFileSync(entry, 'console.error("unknown flag"); process.exit(2)')
fs.writeFileSync(path.join('node_modules', SERVES, 'package.json'), JSON.stringify({ name: SERVES, version }))
`

function setUp(SERVES, ENTRY) {
  const dir = scratchDir()
  writeExecutable(join(dir, 'bin/npm'), NPM)
  const troupe = (args, env) => startCli(dir, args, { PATH: join(dir, 'bin'), SERVES, ENTRY, ...env })
  return { dir, troupe, hosts: join(dir, 'cache/hosts') }
}

test('releases lie side by side, and one that cannot be installed or does not boot is named', async () => {
  const { troupe, hosts } = setUp('@deepseek-ai/dsh', 'lib/bin.js')

  const installed = await troupe(['install', 'dsh@0.0.1', 'dsh'], { TROUPE_RELEASE: 'latest', LATEST: '7.0.0' })
  const broken = await troupe(['doctor', 'dsh@latest'])
  const missing = await troupe(['install', 'dsh@latest'], { LATEST: '9.9.9' })
  const stale = await troupe(['doctor', 'dsh@latest'])

  expect(installed).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('dsh@latest is 7.0.0') })
  const folders = readdirSync(hosts).sort()
  expect(folders).toEqual([expect.stringMatching(/^dsh-0\.0\.1-/), expect.stringMatching(/^dsh-7\.0\.0-/)])
  const hasOverrides = (folder) => readFileSync(join(hosts, folder, 'pnpm-workspace.yaml'), 'utf8').includes('cordis')
  expect(folders.map(hasOverrides)).toEqual([true, false])
  expect(broken.stdout).toMatch(/did not start.*unknown flag.*Hosts: +dsh 7\.0\.0 \(the pin is /s)
  expect(broken.stderr.match(/Running dsh 7\.0\.0, not the pinned/g)).toHaveLength(1)
  expect(missing).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/install dsh@9\.9\.9.*NO_MATCHING/s) })
  expect(stale.stdout).toContain('dsh@latest is not installed')
})

test('a platform that the lock file lacks gets the pinned version from the registry', async () => {
  const name = `opencode-darwin-${process.arch}`
  const { dir, troupe } = setUp(name, 'bin/opencode')
  const preload = join(dir, 'darwin.mjs')
  writeFileSync(preload, "Object.defineProperty(process, 'platform', { value: 'darwin' })")
  const onMac = { NODE_OPTIONS: `--import=${pathToFileURL(preload)}` }

  const unserved = await troupe(['install', 'opencode-v1'], { ...onMac, SERVES: 'something-else' })
  const served = await troupe(['install', 'opencode-v1'], onMac)

  expect(unserved.stderr).toMatch(new RegExp(`lacks ${name}.*Your registry does not serve that package`, 's'))
  expect(served).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/Installed opencode-v1 .*-darwin-/) })
})
