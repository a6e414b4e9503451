// Each plugin here works from its checkout or looks as if it did, and must go red with the cause once it is packed.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { dsh } from 'agent-troupe/dsh'
import { assertTarball, pack } from 'agent-troupe/packaging'
import { expect, test } from 'agent-troupe/vitest'
import { copyIntercom } from './intercom.ts'

const boot = (troupe, plugin, name = 'agent') =>
  troupe.spawn({ [name]: { host: dsh({ profile: 'minimal', plugins: [plugin] }), script: [] } })

test('a file that is missing from the tarball', async ({ troupe }) => {
  const manifest = (json) => Object.assign(json, { files: ['lib', 'cordis.patch.yml'] })
  const tarball = await pack(troupe, copyIntercom(troupe, { manifest }))

  expect(() => assertTarball(tarball, { has: ['skills/*/SKILL.md'] })).toThrow('It lacks skills/*/SKILL.md')
  await expect(boot(troupe, tarball.path)).rejects.toThrow(/ENOENT.*skills.intercom.SKILL\.md.*"files"/s)
})

test('a bundle patch that is missing from the tarball', async ({ troupe }) => {
  const manifest = (json) => Object.assign(json, { files: ['lib', 'skills'] })
  const { path } = await pack(troupe, copyIntercom(troupe, { manifest }))

  await expect(boot(troupe, path)).rejects.toThrow(/bundle patch is missing.*cordis\.patch\.yml/)
})

test('a runtime dependency that is listed as a dev one', async ({ troupe }) => {
  const checkout = copyIntercom(troupe, {
    manifest: (json) => Object.assign(json, { devDependencies: { 'intercom-helper': '1.0.0' } }),
    files: { 'lib/dsh.js': (code) => `import 'intercom-helper'\n${code}` },
  })
  mkdirSync(join(checkout, 'node_modules/intercom-helper'), { recursive: true })
  writeFileSync(join(checkout, 'node_modules/intercom-helper/index.js'), '')
  await boot(troupe, checkout, 'checkout')

  await expect(boot(troupe, (await pack(troupe, checkout)).path)).rejects.toThrow(
    /Cannot find package 'intercom-helper'.*List intercom-helper under "dependencies"/s,
  )
})

test('a broken exports entry', async ({ troupe }) => {
  const manifest = (json) => Object.assign(json.exports, { '.': './lib/index.js' })
  const tarball = await pack(troupe, copyIntercom(troupe, { manifest }))

  expect(() => assertTarball(tarball)).toThrow('exports["."] in package.json names ./lib/index.js, which it lacks')
  await expect(boot(troupe, tarball.path)).rejects.toThrow(/Cannot find module.*lib.index\.js.*"exports"/s)
})

test('an installed plugin that throws is shown with the place', async ({ troupe }) => {
  const files = { 'lib/dsh.js': () => 'export function apply() {\n  null.tools\n}' }
  const { path } = await pack(troupe, copyIntercom(troupe, { files }))

  await expect(boot(troupe, path)).rejects.toThrow(/reading 'tools'.*troupe-intercom.lib.dsh\.js:2/s)
})
