// Usage: pin.ts <folder> [package@version ...]
// Makes or updates the pin in that folder: adds the packages at exact versions, and writes the lock file.
import { existsSync } from 'node:fs'
import { copyFile, mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { withDir } from 'tmp-promise'
import { copyPin, PIN_FILES, runPnpm } from '../src/hosts/install/pnpm.ts'

const EMPTY = { 'manifest.json': '{\n  "private": true\n}\n', 'settings.yaml': '{}\n', 'lock.yaml': '' }

const [pins, ...packages] = process.argv.slice(2)
if (pins === undefined || (packages.length === 0 && !existsSync(join(pins, 'manifest.json')))) {
  console.error('Usage: pnpm pin <folder> [package@version ...]. A new folder needs a package.')
  process.exit(1)
}
await mkdir(pins, { recursive: true })
for (const [name, text] of Object.entries(EMPTY)) {
  if (!existsSync(join(pins, name))) await writeFile(join(pins, name), text)
}
await withDir(
  async ({ path }) => {
    await copyPin(pins, path)
    const args = packages.length > 0 ? ['add', '--save-exact', ...packages] : ['install', '--no-frozen-lockfile']
    await runPnpm(path, [...args, '--lockfile-only'], () => {})
    for (const [to, from] of Object.entries(PIN_FILES)) await copyFile(join(path, from), join(pins, to))
  },
  { unsafeCleanup: true },
)
