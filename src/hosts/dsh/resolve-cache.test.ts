import { globSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { writeFiles } from '../../sandbox/files.ts'
import { CACHE } from '../install/program.ts'
import { cacheResolutions } from './resolve-tuning.ts'

const LIB = 'node_modules/@deepseek-ai/lib/index.js'
const lib = (name) => `module.exports = '${name}'`

test("dsh's own imports are remembered, and a plugin's copy of one of its packages is never taken for dsh's", async () => {
  const root = realpathSync(scratchDir())
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(root)
  vi.stubEnv('TROUPE_NO_TUNING', '')
  onTestFinished(() => cwd.mockRestore() ?? vi.unstubAllEnvs())
  const path = join(root, 'hosts/dsh/node_modules/dsh/main.mjs')
  await writeFiles(root, {
    'node_modules/.keep': '',
    'hosts/dsh/inventory.json': '{}',
    [`hosts/dsh/${LIB}`]: lib('of dsh'),
    'hosts/dsh/node_modules/other.js': lib('from the table'),
    [path]: `import own from '@deepseek-ai/lib'
      const others = await Promise.all(process.argv.slice(2).map((file) => import(file)))
      process.emit('troupe:booted')
      console.log([own, ...others.map((each) => each.default), ...process.execArgv].join())`,
    ...Object.fromEntries(
      ['profiles/plain', 'profiles/installed', 'plugin'].map((dir) => [
        `${dir}/main.mjs`,
        "export { default } from '@deepseek-ai/lib'",
      ]),
    ),
    [`profiles/installed/${LIB}`]: lib('installed'),
    [`plugin/${LIB}`]: lib('of the plugin'),
  })
  symlinkSync(join(root, 'hosts/dsh/node_modules'), join(root, 'profiles/node_modules'), 'junction')
  const boot = async (name) => {
    const { args, env } = cacheResolutions({ path, source: CACHE }, join(root, 'profiles', name))
    const files = [`profiles/${name}`, 'plugin'].map((dir) => new URL(`file://${join(root, dir, 'main.mjs')}`).href)
    return (await execa(process.execPath, [...args, path, ...files], { env })).stdout
  }

  expect(await boot('plain')).toBe('of dsh,of dsh,of the plugin')
  // With other answers in the table, the output shows which imports use it.
  const [table] = globSync(join(root, 'node_modules/.cache/agent-troupe/dsh-imports-*.json'))
  writeFileSync(table, readFileSync(table, 'utf8').replaceAll('@deepseek-ai/lib/index.js', 'other.js'))
  expect(await boot('plain')).toBe('from the table,from the table,of the plugin')
  expect(await boot('installed')).toBe('from the table,installed,of the plugin')
  expect(cacheResolutions({ path, source: 'the bin option' }, root).args).toEqual([])
})
